import fc from "fast-check";
import { expect, test } from "vitest";
import { routeBySearch } from "../../../graphs/route/search/route-by-search.ts";

const helpDesk = [
  {
    name: "billing",
    description: "Handles invoices and refunds.",
    examples: ["I was charged twice", "請求書の再発行", "返金してほしい", "환불 요청", "청구서 재발행"],
  },
  {
    name: "shipping",
    description: "Tracks parcels.",
    examples: ["Where is my order?", "Change the delivery address", "配送の状況", "배송 조회"],
  },
  {
    name: "account",
    description: "Helps with signing in.",
    examples: ["Reset my password", "パスワードの変更", "비밀번호 변경"],
  },
];

test.each([
  ["Why was my card charged again?", ["billing"]],
  ["I forgot my password, and the parcel never came. Can I get a refund?", ["billing", "shipping", "account"]],
  ["I don't need a refund, just the delivery date.", ["shipping"]],
  ["I ordered from home. How do I reset a password?", ["account"]],
  ["返金とパスワードの再設定をお願いします", ["billing", "account"]],
  ["返金は不要です。配送はいつですか", ["shipping"]],
  ["환불은 필요 없고 배송만 조회해 줘", ["shipping"]],
  ["返金はいらないので配送の状況だけ", ["shipping"]],
  ["배송이 늦는데 환불이 되나요?", ["billing", "shipping"]],
  ["Please tell me how volcanoes form.", []],
  ["富士山の高さを教えてください", []],
  ["한라산 높이를 알려 주세요", []],
  ["", []],
])("%j goes to %j", (request, expected) => {
  expect(routeBySearch(helpDesk, request)).toEqual(expected);
});

test.each([
  ["Is this contract enforceable in Spain?", ["lawyer"]],
  ["Check the contract, and work out the taxes on it.", ["lawyer", "accountant"]],
  ["What does the accountant think?", ["accountant"]],
  ["What is a good name for a cat?", []],
  ["この契約書を見てください", ["lawyer", "accountant"]],
])("with one-line descriptions and no examples, %j goes to %j", (request, expected) => {
  const team = [
    { name: "lawyer", description: "Reviews contracts and legal risk for the company.", examples: [] },
    { name: "accountant", description: "Reviews tax and cash flow for the company.", examples: [] },
  ];
  expect(routeBySearch(team, request)).toEqual(expected);
});

test.each([
  ["lisbon to porto", ["trips"]],
  ["リスボン→ポルト", ["trips"]],
  ["$75?", ["money"]],
  ["8천엔으로 돼?", ["money"]],
  ["I want to sleep", []],
])("the shape of %j sends it to %j", (request, expected) => {
  const team = [
    { name: "trips", description: "Finds trains.", examples: ["Leeds to York", "電車"] },
    { name: "money", description: "Splits sums.", examples: ["$20", "500엔"] },
  ];
  expect(routeBySearch(team, request)).toEqual(expected);
});

test("any text gives members of the team, once each and in its order", () => {
  const unit = fc.oneof(
    fc.constantFrom("refund ", "parcel", ", ", "配送", "と", "환불 "),
    fc.string({ unit: "binary" }),
  );
  fc.assert(
    fc.property(fc.array(unit), (units) => {
      const route = routeBySearch(helpDesk, units.join(""));
      expect(route).toEqual(helpDesk.map(({ name }) => name).filter((name) => route.includes(name)));
    }),
    { seed: 1 },
  );
});

test.each([
  ["From Leeds to York, and a refund?", ["billing", "rail"]],
  ["A refund, please. We want nothing more on trains.", ["billing"]],
  ["[Ticket 12] I wrote from an old address. Can I get a refund?", ["billing"]],
])("a journey, a refusal and a tagged statement: %j goes to %j", (request, expected) => {
  const rail = { name: "rail", description: "Finds trains.", examples: ["Oxford to Bath", "Start → finish"] };
  expect(routeBySearch([...helpDesk, rail], request)).toEqual(expected);
});

test.each([
  ["My card readers broke", ["devices"]],
  ["Is my card blocked?", ["cards"]],
  ["my card and the printer", ["cards", "devices"]],
  ["the pritner again", ["devices"]],
  ["Send a printer to Card Street", ["devices"]],
  ["a printer for cardigans", ["devices"]],
  ["Does C++ run on it?", ["devices"]],
  ["カードリーダーの故障", ["devices"]],
  ["프린터가안돼요", ["devices"]],
  ["카드 갈아탈래", ["cards"]],
  ["갈아탈래", ["cards"]],
  ["빚이 많아요", ["cards"]],
  ["The card is sorted. Now the printer?", ["devices"]],
])("the longest keyword settles a clause: %j goes to %j", (request, expected) => {
  const team = [
    { name: "cards", description: "Bank matters.", examples: [], keywords: ["card", "カード", "갈아타", "빚"] },
    {
      name: "devices",
      description: "Hardware.",
      examples: [],
      keywords: ["card reader", "printer", "C++", "カードリーダー", "프린터"],
    },
  ];
  expect(routeBySearch(team, request)).toEqual(expected);
});
