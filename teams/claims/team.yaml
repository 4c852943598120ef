title: { en: claims, ja: 保険金査定, ko: 보험금 심사 }
description: Reviews a home insurance claim from the legal, customer and business sides, for a person to decide.
descriptions:
  ja: 住宅保険の保険金請求を法務・顧客対応・損害査定の観点から検討し、決裁の材料を提供します。
  ko: 주택보험 청구 건을 법무, 고객, 손해사정 관점에서 검토해 결정에 필요한 의견을 제공합니다.
examples:
  - >-
    A washing machine hose burst on March 3, 2026, and water ruined the kitchen floor. The owner shut off the water and
    reported it on March 4, 2026. The repair estimate is $8,400. Should we pay?
  - >-
    Burglars forced the back door on May 9, 2026. The theft of jewelry worth $4,200 and a $1,300 laptop was reported to us
    on May 10, 2026, with a police report and receipts. What do we owe?
  - >-
    On June 2, 2026 the owner found a rotten floor under the shower. A hidden pipe had leaked, for ten days or for two
    months: the plumbers disagree. It was reported on June 3, 2026, and repairs cost $11,600. Is it covered?
  - 2026年3月3日に洗濯機のホースが破裂し、台所の床が水浸しになりました。契約者はすぐに止水し、2026年3月4日に連絡がありました。修理の見積額は8,400ドルです。支払うべきでしょうか。
  - 2026년 3월 3일 세탁기 호스가 터져 주방 바닥이 손상되었습니다. 계약자는 바로 물을 잠그고 2026년 3월 4일에 사고를 접수했습니다. 수리 견적은 8,400달러입니다. 지급해야 하나요?
order: [legal, customer, business]
route: all
review: true
stances: [pay, pay_in_part, deny, need_information]
questions:
  - { tool: find_cause, no: need_information } # The tool answers no when the case gives no cause.
  - ask: Does the wording cover what happened, in every part and with no exclusion?
    no: deny
    # As many go one way as the other, so that the model learns how to compare and not which answer is usual.
    # No quote starts with "We cover". A small model that has written those words goes on to copy the wrong clause.
    examples:
      - request: Mia's policy covers a collision with another vessel. Among many boats, she steers onto a rock.
        quote: a collision with another vessel
        reason: That is covered, but a rock is not another vessel.
        answer: no
      - request: Ken's policy covers a bite by an animal. A stray cat sinks its teeth into his hand.
        quote: a bite by an animal
        reason: That is covered, and a cat is an animal.
        answer: yes
      - request: We cover stolen tools. We do not cover theft from an unlocked van. Omar leaves the van open, and his drill goes.
        quote: theft from an unlocked van
        reason: That is excluded, and the van was unlocked.
        answer: no
      - request: We do not cover scratches. We cover instruments broken in transit. A van brakes hard, and a cello in it splits.
        quote: instruments broken in transit
        reason: That is covered, and a moving van is transit.
        answer: yes
      - request: A cafe is covered when the authorities close the street. Police seal off the road for days.
        quote: the authorities close the street
        reason: That is covered, and the police are an authority.
        answer: yes
      - request: We cover loss of crops. We do not cover disease, drought or birds. Crows strip Sofia's field.
        quote: disease, drought or birds
        reason: That is excluded, and crows are birds.
        answer: no
  - { tool: payout, yes: pay_in_part } # The tool answers yes when a limit cuts the payment.
check: >-
  A loss is covered only if it meets every word of the clause. In two short sentences: name the word of the clause that is
  most in doubt here, then say whether the facts really meet it. Use at most 50 words.
# A report that a small model judged states this rate. Measure again when you change the prompts or the policy.
measured:
  model: SmolLM3-3B
  right: 17
  of: 21
  cases:
    en: short English claims on whose cover most people agreed
    ja: 補償の可否について大半の人の判断が一致した、英語の短い請求事例
    ko: 보상 여부에 대해 대다수가 같은 판단을 내린 짧은 영문 청구 사례
decision: true
summary: leads
facts: facts
# A case that brings its own policy is judged by that policy alone.
leaveOut:
  ownPolicy:
    - documents/policy.md
    - documents/legal-guideline.md
    - documents/customer-guideline.md
    - documents/business-guideline.md
tools: ./tools.ts
# What people read in place of the names that code and the model use.
labels:
  pay: { en: pay, ja: 支払, ko: 지급 }
  pay_in_part: { en: pay in part, ja: 一部支払, ko: 일부 지급 }
  deny: { en: deny, ja: 不払, ko: 부지급 }
  need_information: { en: need information, ja: 追加確認, ko: 추가 확인 }
  # Facts
  ownPolicy: { en: Own policy wording, ja: 個別の約款, ko: 별도 약관 }
  ownPolicy.description:
    { ja: この案件に固有の約款が添えられているか, ko: 이 건에 적용할 약관이 따로 제시되었는지 여부 }
  lossDate: { en: Date of loss, ja: 事故日, ko: 사고일 }
  lossDate.description: { ja: 損害が発生した日, ko: 손해가 발생한 날 }
  discoveryDate: { en: Date of discovery, ja: 発見日, ko: 발견일 }
  discoveryDate.description: { ja: 後日判明した場合の、損害に気づいた日, ko: "나중에 알게 된 경우, 손해를 발견한 날" }
  noticeDate: { en: Date of notice, ja: 事故受付日, ko: 사고 접수일 }
  noticeDate.description: { ja: 保険会社に連絡があった日, ko: 보험사에 사고를 알린 날 }
  items: { en: Claimed items, ja: 請求内容, ko: 청구 항목 }
  items.description: { ja: 請求されている品目と金額, ko: 청구한 품목과 금액 }
  kind: { ja: 品目, ko: 품목 }
  amount: { ja: 金額, ko: 금액 }
  currency: { en: Currency, ja: 通貨, ko: 통화 }
  currency.description: { ja: 請求額の通貨（JPYなど）, ko: 청구 금액의 통화(KRW 등) }
  # The business specialist's output
  payable: { en: Payable, ja: 支払額, ko: 지급액 }
  workings: { en: Workings, ja: 算出根拠, ko: 산정 내역 }
  No claimed sum is known.: { ja: 請求額が不明です。, ko: 청구 금액이 확인되지 않았습니다. }
  Nothing is payable on a claim that is denied.:
    { ja: 不払のため、支払額はありません。, ko: 부지급 건이므로 지급액이 없습니다. }
  # Tools, and the sources that they name
  lookup_deadlines: { ja: 通知期限の確認, ko: 통지 기한 확인 }
  payout: { ja: 支払額の計算, ko: 지급액 계산 }
  find_cause: { ja: 事故原因の確認, ko: 사고 원인 확인 }
  The claim: { ja: 請求の内容, ko: 청구 내용 }
  Dates in the claim: { ja: 請求に記載の日付, ko: 청구 건의 날짜 }
  Arithmetic on the claim and the policy: { ja: 請求額と約款に基づく計算, ko: 청구액과 약관에 따른 계산 }
