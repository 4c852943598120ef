title: { en: emoji, ja: 絵文字, ko: 이모지 }
description: Adds emoji to a sentence. A critic sends it back until they fit, three times at most.
descriptions:
  ja: 文に絵文字を添えます。ぴったり合うまで、チェック担当が最大3回差し戻します。
  ko: 문장에 이모지를 붙입니다. 잘 어울릴 때까지 검토 담당이 최대 세 번 돌려보냅니다.
examples:
  - We finally reached the top of the mountain at sunrise.
  - The cat knocked my coffee onto the keyboard again.
  - やっと山頂に着いて、日の出を見ました。
  - 고양이가 또 키보드에 커피를 쏟았다.
route: all
review: true
rounds: 3
