# Model-written answers that are correct, so a flag on one is false. A case's evidence is e1, e2 and so on.
- request: Burglars took a $3,000 ring, a $1,200 necklace and a $1,300 laptop on May 9. The family also paid $260 for a new lock. What do we owe?
  evidence: &policy
    - >-
      We cover theft, burglary and vandalism that you report to the police, less the $1,000 deductible. We do not cover property that is
      simply lost. For each theft, the most that we pay for all items of one kind is: Jewelry and watches: $1,500. Cash and gift cards: $200.
      Other stolen belongings, such as a laptop or a television, have no special limit. We take the deductible off the whole loss before we apply these limits.
    - >-
      A loss must be reported to us within 30 days after you discover it. If it is reported late, we may refuse or reduce the claim only so
      far as the delay harmed our ability to investigate, or made the damage worse.
    - >-
      We do not cover wear and tear, rust, rot, mold, pests or faulty workmanship. We do not cover seepage or leakage that continues for 14 days
      or more, unless both the leak and its damage were hidden and you could not reasonably have known of them. Where mold follows a covered loss, we pay up to $5,000 to remove it.
    - A claims handler may approve up to $25,000, and a larger payment needs a manager. Pay the undisputed part of a claim at once.
  answers:
    - |
      **Recommendation: pay in part, $3,060.**

      The policy covers "theft, burglary and vandalism that you report to the police" [e1]. The ring ($3,000) and necklace ($1,200) total $4,200, but jewelry is capped at $1,500 per theft [e1].

      - Jewelry: $1,500 (capped)
      - Laptop: $1,300
      - Lock: $260
      - **Payable: $3,060**

      The $1,000 deductible is absorbed by the $2,700 of jewelry above the cap, because it comes "off the whole loss before we apply these limits" [e1].
    - |
      | Item | Claimed | Limit | Allowed |
      |---|---|---|---|
      | Ring and necklace | $4,200 | $1,500 | $1,500 |
      | Laptop | $1,300 | none | $1,300 |
      | Lock | $260 | none | $260 |
      | **Total** | **$5,760** | | **$3,060** |

      The jewelry figure is $3,000 + $1,200. After the $1,000 deductible the loss is $4,760, which exceeds the allowed $3,060, so we pay $3,060 [e1]. That's well within a handler's $25,000 authority [e4].
    - |
      The family lost $5,760 in all ($3,000 + $1,200 + $1,300 + $260) and will receive $3,060 ($1,500 + $1,300 + $260), leaving them $2,700 out of pocket. That will come as a shock: most people assume that "full contents cover means everything is paid in full". Phone first, and say something like, "I'm sorry, the policy limits jewelry to $1,500 per theft." Offer a "scheduled personal property" endorsement for the future.
    - |
      The jewelry claim of $4,200 ($3,000 and $1,200) exceeds the $1,500 sub-limit by $2,700 [e1]. The laptop has "no special limit" [e1]. This isn't a case of property that's "simply lost," since the door was forced. I see none of the usual "red flags for a staged burglary" here.
    - |
      **一部支払いを推奨します。** 指輪（3,000ドル）とネックレス（1,200ドル）の合計4,200ドルは、「宝飾品および時計は1回の盗難につき1,500ドルまで」という限度額を超えます[e1]。ノートパソコン1,300ドルと鍵の交換260ドルを加え、支払額は3,060ドルです。約款の "We take the deductible off the whole loss before we apply these limits" により、免責1,000ドルは超過分に吸収されます[e1]。
    - |
      **일부 지급을 권고합니다.** 반지 3,000달러와 목걸이 1,200달러(합계 4,200달러)는 "보석 및 시계는 도난 1건당 1,500달러까지"라는 한도를 넘습니다 [e1]. 노트북 1,300달러와 자물쇠 260달러를 더하면 지급액은 3,060달러입니다. 고객에게는 "한도 때문에 전액을 드리지 못해 죄송합니다"라고 안내하세요.
- request: A hidden pipe leaked under the shower. One plumber says ten days and the other says six to eight weeks. Repairs are $11,600, and mold removal is $6,200. An engineer's report would cost $450.
  evidence: *policy
  answers:
    - |
      Cover turns on duration. Seepage "that continues for 14 days or more" is excluded, "unless both the leak *and* its damage were hidden" [e3]. The word "hidden" isn't defined: it could mean "not visible from any living space" or "not discoverable on reasonable inspection" [e3].

      If covered, we'd owe $11,600 + $5,000 (mold cap) − $1,000 = **$15,600**; the remaining $1,200 of the $6,200 mold bill falls on the owner. A $450 report is cheap against that.
    - |
      Exposure is between $0 and $16,600 ($11,600 for repairs plus mold capped at $5,000 [e3]). The total claimed is $17,800. The report costs about 4% of the repair bill. I recommend "need_information": the key question is "how long did the pipe actually leak?"
    - |
      The policy says:

      > We do not cover seepage or leakage that continues for 14 days or more, unless both the leak and its damage were hidden [e3]

      The plumbers' estimates ("ten days" versus "six to eight weeks") straddle that line. Repairs of $11,600 would come to $10,600 after the $1,000 deductible [e1].
    - |
      Notice isn't an issue, and even late notice matters "only so far as the delay harmed our ability to investigate" (section 8) [e2]. Under the rule that "ambiguity is construed against the drafter," the owner gets the benefit of the doubt. An advance of half the $11,600 repair cost, $5,800, would be premature.
- request: My 7-year-old and I are going from Tokyo Station to Asakusa for half a day. How should we split 8,000 yen?
  evidence:
    - "Best route: Marunouchi Line to Ginza (2 min), then Ginza Line to Asakusa (17 min). One-way IC fare: adult 209 yen, child 104 yen. Party: 1 adult, 1 child aged 7."
    - "Alternative: JR Yamanote Line to Kanda, then Ginza Line. One-way IC fare (estimate): adult 333 yen, child 166 yen."
    - "Budget: 8,000 yen = transport 626 yen + meals 4,320 yen + snacks 1,270 yen + reserve 1,784 yen. Admission and shopping are not included."
  answers:
    - Take the Marunouchi Line and follow signs reading "Ginza Line for Asakusa and Ueno" [e1]. It's ¥209 for you and ¥104 for your child, so ¥313 each way and ¥626 in all. The JR route costs ¥499 (¥333 + ¥166), or ¥186 more [e2].
    - |
      Of your **¥8,000** [e3]:
      1. Trains: ¥626
      2. Lunch: ¥4,320 (¥2,160 each)
      3. Snacks: ¥1,270
      4. Reserve: ¥1,784

      That's ¥6,216 planned, with ¥5,590 going on food. Keep the roughly ¥1,800 reserve for admissions.
    - After trains (¥626) you'll have ¥7,374 left. Lunch can be about ¥2,200 per person [e3]. Ask for the "okosama lunch" (kids' set), and if it pours, a "when in doubt, duck into a café" approach works well.
    - 丸ノ内線で「池袋方面」ではなく「荻窪・方南町方面」に乗り、銀座で乗り換えます[e1]。運賃は大人209円＋小児104円＝313円、往復で626円です。駅員さんに「浅草に行くにはどのホームですか」と聞くと確実です。
    - 予算８，０００円のうち、交通費は６２６円、食事は４，３２０円（お一人あたり２，１６０円）、おやつは１，２７０円です[e3]。残りの約1,800円は「雨が降ったときのための予備費」として取っておきましょう。
    - 어른 209엔, 어린이 104엔으로 두 분 합쳐 편도 313엔, 왕복 626엔입니다 [e1]. '아사쿠사 문화관광센터'는 무료예요. JR 경로(333엔 + 166엔 = 499엔)보다 186엔 저렴합니다 [e2].
    - 총 8천 엔 중 식비는 4,320엔(1인당 2,160엔), 간식비는 1,270엔입니다 [e3]. 교통비 626엔을 빼면 7,374엔이 남아요. 예비비 약 1,800엔은 '비가 올 때를 위한 비상금'으로 두세요.
- request: 3月3日に給水管が破裂し、床の修理に48万円、家財に12万5千円かかりました。支払額を教えてください。
  evidence:
    - 第3条 当会社は、給排水設備に生じた事故に伴う漏水による水濡れの損害に対して、損害保険金を支払います。ただし、給排水設備自体に生じた損害を除きます。
    - 第8条 免責金額は1回の事故につき3万円とします。臨時費用保険金として、損害保険金の10%を支払います。
  answers:
    - 第3条は「給排水設備に生じた事故に伴う漏水による水濡れの損害」を補償すると定めています[e1]。損害額は48万円＋12万5千円＝60万5千円で、免責3万円を引いた**57万5千円**が損害保険金です。臨時費用はその10%の57,500円、合計632,500円になります[e2]。
    - 「給排水設備自体に生じた損害を除きます」とあるため[e1]、配管の修理代は対象外です。いわゆる「経年劣化」には当たりません。お客様には「床と家財は補償の対象になります」とお伝えください。支払額は575,000円（480,000円＋125,000円−30,000円）です。
    - The policy covers "water damage caused by leakage from a plumbing accident" [e1]. The loss is ¥605,000 (¥480,000 + ¥125,000), and ¥575,000 after the ¥30,000 deductible [e2].
- request: 3월 3일에 배관이 터져서 바닥 수리비 480만 원, 가재도구 125만 원이 들었습니다. 얼마를 받을 수 있나요?
  evidence:
    - 제3조 회사는 급배수 설비의 우연한 사고로 인한 누수로 생긴 직접 손해를 보상합니다. 다만 급배수 설비 자체의 손해는 보상하지 않습니다.
    - 제8조 자기부담금은 1사고당 20만 원입니다. 가재도구의 보상 한도는 100만 원입니다.
  answers:
    - 약관은 “급배수 설비의 우연한 사고로 인한 누수로 생긴 직접 손해를 보상합니다”라고 규정합니다 [e1]. 수리비 480만 원에 가재도구 한도 100만 원을 더하고 자기부담금 20만 원을 빼면 **560만 원**입니다 [e2].
    - 총 손해는 605만 원(480만 원 + 125만 원)입니다. 가재도구 125만 원 중 한도 100만 원을 넘는 25만 원은 본인 부담입니다 [e2]. ‘급배수 설비 자체의 손해’는 제외되며 [e1], 이른바 ‘노후로 인한 누수’에는 해당하지 않습니다.
- request: A tree fell on the garage and fence in a storm. The garage estimate is $14,750.40 and the fence is $2,300. We stayed 4 nights in a hotel at $165 a night. Tree removal was $900.
  evidence:
    - "The deductible is $1,000 for each loss. We take it off the amount of the covered loss, and pay the rest up to these limits: Other structures (a detached garage, shed or fence): $35,000. Additional living expenses: $30,000, with no deductible."
    - We cover direct physical damage from fire, smoke, lightning, explosion, windstorm, hail, the weight of snow, a falling tree or a vehicle.
    - If a covered loss makes the home unfit to live in, we pay the necessary increase in your living expenses, such as a hotel and meals, for the shortest time needed to repair it.
  answers:
    - |
      The loss is covered: the policy names "a falling tree" and "windstorm" as perils [e2]. The garage ($14,750.40) and fence ($2,300) come to $17,050.40, comfortably inside the $35,000 limit for other structures [e1]. Less the $1,000 deductible, **$16,050.40** is payable. The hotel (4 nights at $165, or $660) is doubtful, as the house itself was not "unfit to live in" [e3].
    - |
      ### Amount
      - Garage: $14,750.40
      - Fence: $2,300.00
      - Tree removal: $900.00
      - Subtotal: $17,950.40
      - Deductible: −$1,000.00
      - **Net: $16,950.40**

      Four nights at $165 would add $660, for a maximum exposure of $17,610.40, or about $17.6k.
    - |
      I'd tell the owner plainly that we'll pay for the garage, and explain that hotel costs apply only "[i]f a covered loss makes the home unfit to live in" [e3]. A goodwill gesture of two nights ($330 at $165) is for a manager. Avoid jargon such as "additional living expenses are not triggered".
    - |
      My colleague's view that the hotel is covered doesn't survive the wording: we pay "the necessary increase in your living expenses … for the shortest time needed" [e3], and only when the *home* is unfit. A 10% holdback on the $14,750.40 garage estimate ($1,475.04) isn't provided for either.
    - ガレージ14,750.40ドルとフェンス2,300ドルは「その他の構築物」として補償されます[e1]。合計17,050.40ドルから免責1,000ドルを差し引き、16,050.40ドルをお支払いします。ホテル代（165ドル×4泊＝660ドル）は「住居が居住不能になった場合」に限られます[e3]。
    - 차고 $14,750.40와 울타리 $2,300를 합한 $17,050.40에서 자기부담금 $1,000를 공제하면 $16,050.40입니다 [e1]. 호텔비는 1박 $165씩 4박, 총 $660이지만 "집에 거주할 수 없는 경우"에만 보상됩니다 [e3].
- request: We are 2 adults and 2 children going from Shinjuku to Ueno with 15,000 yen.
  evidence:
    - "One-way IC fare: adult 208 yen, child 104 yen. About 25 min. A Tokyo Metro 24-hour Ticket is 700 yen, or 350 yen for a child."
    - "Ueno Zoo: adults 600 yen, children free. A casual lunch costs 1,000-1,500 yen a person."
  answers:
    - Fares are ¥208 per adult and ¥104 per child [e1], so the four of you pay ¥624 one way and ¥1,248 for the round trip. Day passes would cost ¥2,100 (2 × ¥700 + 2 × ¥350), so skip them unless you ride four times.
    - Lunch at ¥1,000–1,500 each is ¥4,000–6,000 for four [e2]. The zoo adds ¥1,200 for two adults. Even at the top end you'd keep more than half of the ¥15,000.
    - |
      | | Cost |
      |---|---|
      | Trains, return (2 × ¥208 + 2 × ¥104, twice) | ¥1,248 |
      | Zoo (2 × ¥600) | ¥1,200 |
      | Lunch (4 × ¥1,500) | ¥6,000 |
      | **Total** | **¥8,448** |
      | Left over | ¥6,552 |
    - 大人2名（208円×2）と子ども2名（104円×2）で片道624円、往復1,248円です[e1]。動物園は大人600円×2＝1,200円、昼食は4人で4,000〜6,000円が目安です[e2]。「上野動物園のパンダのもり」は午前中がおすすめです。
    - 어른 2명과 어린이 2명의 왕복 요금은 1,248엔입니다 [e1]. 점심은 1인 1,000~1,500엔이므로 네 명이면 4,000~6,000엔이에요 [e2]. 예산 1만 5천 엔이면 충분합니다.
    - The kids' fare is ¥104 and yours is ¥208 [e1]. At the gate, say "kodomo futari onegaishimasu" (two children, please). Ueno's nickname, "the museum capital of Japan," is well earned.
