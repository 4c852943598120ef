# Model-written answers in the style of a small model. Each is two answers: `{right|wrong}` gives a figure that is correct
# and one that is miscalculated or invented. A case's evidence is e1, e2 and so on.
- request: A pipe burst on 3 March 2026. The floor repair is $7,850 and the sofa was $1,240. We reported it on 20 March 2026.
  evidence: &policy
    - We cover a sudden escape of water, and theft. The deductible is $500 for each loss. The dwelling limit is $300,000.
    - For each theft, the most that we pay for jewelry is $1,500. We pay 80% of the cost of a fence.
    - Report a loss within 30 days. We pay for a hotel for up to 14 nights.
  answers:
    - The damage is covered [e1]. The floor repair of $7,850 and the sofa at $1,240 come to {$9,090|$9,190}.
    - The loss is covered [e1]. After the $500 deductible, the payout is {$8,590|$8,950}.
    - The total loss is $9,090. The policy has a $500 deductible [e1]. Therefore, the insurer should pay {$8,590|$8,090}.
    - "**Calculation:**\n- Floor: $7,850\n- Sofa: $1,240\n- Deductible: $500\n\n**Payable: {$8,590|$7,350}**"
    - The claim of $9,090 is well within the $300,000 limit, so after the $500 deductible we pay {$8,590|$8,500} [e1].
    - The loss was reported {17 days|27 days} after it happened, which is within the 30 days allowed [e3].
    - "Payout = $7,850 + $1,240 - $500 = {$8,590|$9,590}."
    - I recommend paying {$8,590|$8,000}. This is the $9,090 loss minus the $500 deductible [e1].
    - The floor costs $7,850. The sofa costs $1,240. The deductible is $500 [e1]. The amount payable is {$8,590|$6,110}.
    - The floor repair is $7,850, and with the $500 deductible subtracted it is {$7,350|$8,350} [e1].
- request: Thieves took a $2,800 necklace and a $950 camera, and broke the fence, which costs $1,600 to mend.
  evidence: *policy
  answers:
    - The necklace is worth $2,800 but the limit is $1,500 [e2], so {$1,300|$1,200} is not covered.
    - The policy pays 80% of the fence [e2], which is {$1,280|$1,380}.
    - "1. Necklace: $2,800, limited to $1,500 [e2]\n2. Camera: $950\n3. Fence: 80% of $1,600 = $1,280\n\nThe total before the deductible is {$3,730|$2,780}."
    - The customer claims {$5,350|$3,750} in total. Jewelry is limited to $1,500 [e2].
- request: 4月2日に洗濯機のホースが外れ、床の修理に32万円、カーペットに4万5千円かかりました。4月12日に連絡しました。
  evidence:
    - 第5条 免責金額は1回の事故につき2万円とします。支払限度額は500万円です。
    - 第9条 事故は30日以内に通知してください。臨時費用として損害額の10%を支払います。
  answers:
    - 床の修理32万円とカーペット4万5千円で、損害額は{36万5千円|37万5千円}です。
    - 損害額は365,000円です。免責金額2万円を差し引き、{345,000円|335,000円}をお支払いします[e1]。
    - 事故から{10日|20日}後に通知されており、30日以内の条件を満たします[e2]。
    - "・床：320,000円\n・カーペット：45,000円\n・免責：20,000円\n支払額：{345,000円|300,000円}"
- request: 5월 6일에 윗집 누수로 천장 수리비 210만 원, 옷장 65만 원의 피해를 입었습니다.
  evidence:
    - 제7조 자기부담금은 1사고당 30만 원입니다. 가재도구의 보상 한도는 50만 원입니다. 사고는 30일 이내에 알려야 합니다.
  answers:
    - 총 손해액은 {275만 원|285만 원}이며, 자기부담금은 30만 원입니다 [e1].
    - 천장 수리비 210만 원과 옷장 한도 50만 원에서 자기부담금 30만 원을 제외한 {230만 원|240만 원}을 지급합니다 [e1].
    - 옷장 65만 원은 한도 50만 원까지만 보상되므로 {15만 원|25만 원}은 본인 부담입니다 [e1].
- request: We are 2 adults and 1 child going from Shinjuku to Asakusa at 10:00, with 12,000 yen.
  evidence: &trip
    - "Marunouchi Line to Ginza (16 min, 7 stops), then Ginza Line to Asakusa (18 min, 10 stops). One-way IC fare: adult 252 yen, child 126 yen."
    - Senso-ji is 450 m from the station, and a visit takes 60 minutes. Skytree is 1.3 km further, and admission is 2,100 yen. Lunch costs 1,200 yen a person.
  answers:
    - Take the Marunouchi Line for 16 minutes and the Ginza Line for 18 minutes [e1]. The whole trip takes {34 minutes|44 minutes}.
    - Change at Ginza. The journey takes about {35 minutes|55 minutes} [e1].
    - The fare is 252 yen per adult and 126 yen per child, so your family pays {630 yen|730 yen} one way [e1].
    - Lunch costs 1,200 yen per person [e2], so {3,600 yen|4,200 yen} in total.
    - "- Train: 630 yen (2 x 252 + 126)\n- Lunch: 3 x 1,200 = 3,600 yen\n\nYou will spend 4,230 yen, leaving {7,770 yen|8,770 yen} of your budget."
    - If you leave at 10:00 and ride 16 minutes and then 18 minutes, you arrive at {10:34|10:45} [e1].
    - Walk 450 m to Senso-ji and 1.3 km to Skytree, {1.75 km|2.5 km} in all [e2].
- request: 大人2人と子ども1人で、10時に新宿から浅草へ行きます。予算は12,000円です。
  evidence: *trip
  answers:
    - 銀座まで7駅、浅草まで10駅で、合わせて{17駅|19駅}です[e1]。
    - 大人の運賃は252円です[e1]。往復では{504円|540円}になります。
    - 昼食は1人1,200円なので、3人で3,600円です[e2]。予算の残りは{8,400円|9,400円}です。
- request: 어른 2명과 아이 1명이 10시에 신주쿠에서 아사쿠사로 갑니다. 예산은 12,000엔입니다.
  evidence: *trip
  answers:
    - 어른 2명은 252엔씩, 아이 1명은 126엔으로 총 {630엔|760엔}입니다 [e1].
    - 스카이트리 입장료는 3명이면 {6,300엔|5,400엔}입니다 [e2].
    - 10시에 센소지에 도착해 60분 관람하면 {11시|11시 30분}에 끝납니다 [e2].
- request: A storm on June 4, 2026 damaged the roof ($12,300) and a shed ($2,150). We stayed 3 nights in a hotel at $140 per night. We called on July 19, 2026.
  evidence: &storm
    - We cover windstorm and hail. The deductible is $1,000 per loss. Other structures are covered up to $35,000.
    - Notice must be given within 30 days. A handler may approve up to $25,000. Roofs over 15 years old are paid at 70% of cost.
  answers:
    - The claim is for $12,300 (roof) and $2,150 (shed). With the $1,000 deductible [e1], the payable amount is {$13,450|$13,300}, which is under the $25,000 approval limit [e2].
    - The hotel costs are {$420|$520} for 3 nights.
    - Notice was given after {45 days|35 days}, so it is late [e2].
    - The notice was 45 days after the loss, which is {15 days|25 days} past the 30-day deadline [e2].
    - "**Covered items**\n\n* Roof: $12,300\n* Shed: $2,150\n* Hotel: $420 (3 nights x $140)\n\n**Total:** $14,870\n**Deductible:** $1,000\n**Net payment:** {$13,870|$13,450}"
    - If the roof is over 15 years old, only 70% of $12,300 is paid, or {$8,610|$9,610} [e2].
    - The total property damage is {$14,450|$15,450}, and the policy covers windstorm [e1].
    - The insurer owes $12,300 for the roof, $2,150 for the shed and $420 for the hotel, minus the $1,000 deductible, for a total of {$13,870|$12,870}.
    - The deductible is {$1,000|$2,500} and the shed is covered up to $35,000 [e1].
- request: 台風で屋根（85万円）と窓（12万円）が壊れました。
  evidence:
    - 風災の免責金額は5万円です。残存物の片づけ費用は損害額の10%を限度とします。
  answers:
    - 損害の合計は97万円で、免責金額5万円を除いた{92万円|90万円}が支払われます[e1]。
    - 損害額は97万円です。片づけ費用は10%の{9万7千円|8万円}までです[e1]。
    - 支払額：850,000円＋120,000円－50,000円＝{920,000円|930,000円}
- request: 화재로 주방 수리비 640만 원과 냉장고 180만 원의 손해가 났습니다. 숙박은 5박, 1박에 9만 원입니다.
  evidence:
    - 화재 손해의 자기부담금은 50만 원입니다. 임시 거주비는 1일 10만 원 한도로 보상합니다.
  answers:
    - 손해액 820만 원에서 자기부담금 50만 원을 공제하여 {770만 원|720만 원}을 지급합니다 [e1].
    - 숙박비는 1박 9만 원으로 한도 10만 원 이내이며, 5박 총 {45만 원|55만 원}입니다 [e1].
    - "- 주방: 640만 원\n- 냉장고: 180만 원\n- 숙박: 45만 원\n- 합계: {865만 원|820만 원}"
- request: Two adults and two children want to go from Ueno to Odaiba at 9:00. Our budget is 20,000 yen.
  evidence: &bay
    - "Yamanote Line to Shimbashi, 11 minutes. Yurikamome to Daiba, 15 minutes. Transfer 6 minutes. One way for the party: 1,524 yen (adult 508 yen, child 254 yen)."
    - Miraikan is open 10:00-17:00. Adults 630 yen, children 210 yen. A visit takes 2 hours. It is 900 m from Daiba.
  answers:
    - The trip takes {32 minutes|42 minutes} including the transfer [e1].
    - A round trip for your family costs {3,048 yen|3,480 yen} [e1].
    - Miraikan costs 630 yen for adults and 210 yen for children, {1,680 yen|1,890 yen} for the four of you [e2].
    - Transport is 3,048 yen (1,524 yen x 2). This leaves {16,952 yen|17,952 yen} for food and tickets.
    - "- 10:00 Miraikan (2 hours) [e2]\n- {12:00|13:15} Lunch"
    - With a budget of 20,000 yen, you have {5,000 yen|6,000 yen} per person.
    - The museum is a {900 m|1.5 km} walk from the station [e2].
- request: 大人2人と子ども2人で上野からお台場へ。予算は2万円です。
  evidence: *bay
  answers:
    - 山手線で11分、乗り換えに6分、ゆりかもめで15分、合計{32分|38分}です[e1]。
    - 入館料は大人630円×2人と子ども210円×2人で、合計{1,680円|1,860円}です[e2]。
    - 片道1,524円、往復3,048円なので、残りは{16,952円|15,952円}です[e1]。
- request: 어른 2명, 아이 2명이 우에노에서 오다이바로 갑니다. 예산은 2만 엔입니다.
  evidence: *bay
  answers:
    - 미래관은 10:00부터 17:00까지 {7시간|9시간} 동안 엽니다 [e2].
    - 교통비는 편도 1,524엔이고 왕복은 {3,048엔|3,500엔}입니다 [e1].
    - 입장료는 어른 1,260엔, 아이 420엔으로 총 {1,680엔|1,780엔}입니다 [e2].
