// The reasons why a sheet or a row is refused, in each language.
import { type ErrorCode, PlenumError } from "../../contracts/errors.ts";
import { type Language, type Phrase, phrase } from "../../contracts/language.ts";

type Cell = { fact: string; text: string };

/** A desk may get files in either language, so both encodings are named, with the reader's own first. */
const ENCODINGS = {
  ja: "日本語はshift_jis、韓国語はeuc-kr",
  ko: "한국어는 euc-kr, 일본어는 shift_jis",
};

const quoted = (names: string[]) => names.map((name) => `"${name}"`).join(", ");

/** Words a refusal that starts by naming the fact and quoting its cell. */
const ofCell = <More>(causes: Record<Language, (more: More) => string>) =>
  phrase<Cell & More>({
    en: (cell) => `The fact ${cell.fact} is "${cell.text}", ${causes.en(cell)}`,
    ja: (cell) => `${cell.fact}の値「${cell.text}」: ${causes.ja(cell)}`,
    ko: (cell) => `${cell.fact} 값 "${cell.text}": ${causes.ko(cell)}`,
  });

const ofDay = <More>(causes: Record<Language, (more: More) => string>) =>
  ofCell<More>({
    en: (more) => `${causes.en(more)}. Write it as 2026-03-15, or as a date cell in a .xlsx file.`,
    ja: (more) => `${causes.ja(more)}。2026-03-15の形で書くか、.xlsxの日付セルにしてください。`,
    ko: (more) => `${causes.ko(more)}. 2026-03-15 형식으로 쓰거나 .xlsx 파일의 날짜 셀로 입력하세요.`,
  });

/** The file cannot be read at all. Each of these is shown after the file's name. */
const OF_FILE = {
  wrong_type: phrase({
    en: 'a batch is read from a .xlsx or .csv file. In Excel, choose "Save As" and one of those.',
    ja: "読み込めるのは.xlsxと.csvです。Excelの「名前を付けて保存」でどちらかを選んでください。",
    ko: '.xlsx와 .csv 파일만 읽을 수 있습니다. Excel의 "다른 이름으로 저장"에서 둘 중 하나를 고르세요.',
  }),
  empty: phrase({
    en: "all of its cells are empty. Check that it was saved.",
    ja: "入力されたセルがありません。保存されているか確認してください。",
    ko: "내용이 있는 셀이 없습니다. 저장되었는지 확인하세요.",
  }),
  broken: phrase<string>({
    en: (cause) => `the file is broken, or is not what its name says (${cause}). Save it again.`,
    ja: (cause) => `ファイルが壊れているか、拡張子と中身が違います（${cause}）。保存し直してください。`,
    ko: (cause) => `파일이 손상되었거나 확장자와 내용이 다릅니다(${cause}). 다시 저장하세요.`,
  }),
  encoding: phrase<string>({
    en: (cause) => cause,
    ja: () =>
      `文字コードが合いません。「CSV UTF-8」か.xlsxで保存し直すか、文字コード（${ENCODINGS.ja}）を指定してください。`,
    ko: () => `인코딩이 맞지 않습니다. "CSV UTF-8"이나 .xlsx로 다시 저장하거나 인코딩(${ENCODINGS.ko})을 지정하세요.`,
  }),
  open_quote: phrase<number>({
    en: (row) =>
      `a cell in row ${row} opens with a double quote that is never closed. Close it, or save the file from a spreadsheet.`,
    ja: (row) => `${row}行目のセルの二重引用符が閉じられていません。閉じるか、表計算ソフトで保存し直してください。`,
    ko: (row) => `${row}행 셀의 큰따옴표가 닫히지 않았습니다. 닫거나 스프레드시트에서 다시 저장하세요.`,
  }),
};

/** The table is not what a batch needs. Each of these is shown after the file's name. */
const OF_TABLE = {
  no_worksheet: phrase<{ chosen: string; all: string[] }>({
    en: ({ chosen, all }) => `the worksheet "${chosen}" is missing or empty. Choose one of: ${all.join(", ")}.`,
    ja: ({ chosen, all }) => `入力のあるシート「${chosen}」がありません。シート: ${all.join(", ")}`,
    ko: ({ chosen, all }) => `내용이 있는 "${chosen}" 시트가 없습니다. 시트: ${all.join(", ")}`,
  }),
  several_worksheets: phrase<string[]>({
    en: (names) => `several worksheets hold requests: ${quoted(names)}. Choose one.`,
    ja: (names) => `依頼の列が複数のシートにあります: ${quoted(names)}。一つ選んでください。`,
    ko: (names) => `요청 열이 있는 시트가 여러 개입니다: ${quoted(names)}. 하나를 고르세요.`,
  }),
  no_column: phrase<{ heading: string; all: string[] }>({
    en: ({ heading, all }) => `it has no column "${heading}". Its columns are ${quoted(all)}.`,
    ja: ({ heading, all }) => `列「${heading}」がありません。列: ${quoted(all)}`,
    ko: ({ heading, all }) => `"${heading}" 열이 없습니다. 열: ${quoted(all)}`,
  }),
  no_request_column: phrase<string[]>({
    en: (all) =>
      `it has no column "request". Its columns are ${quoted(all)}. Choose the one that holds the request, or name its heading "request".`,
    ja: (all) => `依頼の列が見つかりません。列: ${quoted(all)}。依頼の列を選ぶか、見出しをrequestにしてください。`,
    ko: (all) =>
      `요청 열을 찾지 못했습니다. 열: ${quoted(all)}. 요청이 담긴 열을 고르거나 머리글을 request로 바꾸세요.`,
  }),
  several_columns: phrase<{ use: string; headings: string[] }>({
    en: ({ use, headings }) => `it has several columns for ${use}: ${quoted(headings)}. Keep one.`,
    ja: ({ use, headings }) => `${use}の列が複数あります: ${quoted(headings)}。一つにしてください。`,
    ko: ({ use, headings }) => `${use} 열이 여러 개입니다: ${quoted(headings)}. 하나만 남기세요.`,
  }),
  no_rows: phrase({
    en: "it has no request under its header.",
    ja: "見出しの下に依頼がありません。",
    ko: "머리글 아래에 요청이 없습니다.",
  }),
};

const OF_ROW = {
  no_request: phrase({ en: "The row has no request.", ja: "依頼が空です。", ko: "요청이 비어 있습니다." }),
  only_numbers: phrase({
    en: "The row's request has only numbers or signs. Describe the case in words, or delete the row.",
    ja: "依頼に数値などがあるだけで、文章がありません。内容を書くか、行を削除してください。",
    ko: "요청에 숫자나 기호만 있고 내용이 없습니다. 내용을 쓰거나 행을 삭제하세요.",
  }),
  no_person: phrase<{ name: string; some: string }>({
    en: ({ name, some }) => `Nobody here is named ${JSON.stringify(name)}. Assign the case to one of: ${some}.`,
    ja: ({ name, some }) => `「${name}」という担当者はいません。次から選んでください: ${some}`,
    ko: ({ name, some }) => `"${name}" 담당자가 없습니다. 다음 중에서 지정하세요: ${some}`,
  }),
  unread_files: phrase<string>({
    en: (cause) => cause,
    ja: (cause) =>
      `読み込める添付ファイルがありません。テキストファイルなら、文字コード（${ENCODINGS.ja}）を指定してください。（${cause}）`,
    ko: (cause) =>
      `읽을 수 있는 첨부 파일이 없습니다. 텍스트 파일이라면 인코딩(${ENCODINGS.ko})을 지정하세요. (${cause})`,
  }),
  stopped: phrase({
    en: "The batch was stopped. Run it again to finish this case.",
    ja: "一括処理を中断しました。もう一度実行すると、この案件の続きを処理します。",
    ko: "일괄 처리가 중단되었습니다. 다시 실행하면 이 케이스를 이어서 처리합니다.",
  }),
  too_many_cells: phrase<string>({
    en: (sign) => `The row has more cells than the header. Put a cell that holds "${sign}" in double quotes.`,
    ja: (sign) => `セルの数が見出しより多くなっています。「${sign}」を含むセルは二重引用符で囲んでください。`,
    ko: (sign) => `머리글보다 셀이 많습니다. "${sign}" 기호가 든 셀은 큰따옴표로 감싸세요.`,
  }),
  error_cell: phrase<{ heading: string; error: string }>({
    en: ({ heading, error }) => `The cell under "${heading}" shows the error ${error}.`,
    ja: ({ heading, error }) => `列「${heading}」のセルがエラー（${error}）になっています。`,
    ko: ({ heading, error }) => `"${heading}" 열의 셀에 오류(${error})가 있습니다.`,
  }),
  not_a_day: ofDay<object>({
    en: () => "which is not one day",
    ja: () => "一つの日付として読めません",
    ko: () => "하나의 날짜로 읽을 수 없습니다",
  }),
  no_year: ofDay<object>({
    en: () => "which has no four-digit year",
    ja: () => "4桁の年がありません",
    ko: () => "네 자리 연도가 없습니다",
  }),
  two_days: ofDay<{ days: string[] }>({
    en: ({ days }) => `which may be ${days.join(" or ")}`,
    ja: ({ days }) => `${days.join("と")}のどちらか決められません`,
    ko: ({ days }) => `${days.join(", ")} 중 어느 날인지 알 수 없습니다`,
  }),
  not_a_number: ofCell<object>({
    en: () => "which is not one number or sum. Write it as 1200.50, with no unit.",
    ja: () => "一つの数値や金額として読めません。単位を付けず、1200のように書いてください。",
    ko: () => "하나의 숫자나 금액으로 읽을 수 없습니다. 단위 없이 1200처럼 쓰세요.",
  }),
  unclear_mark: ofCell<object>({
    en: () =>
      "whose point or comma could separate thousands or decimals. Write it as 1200 or 1.2000, or use a number cell in a .xlsx file.",
    ja: () => "桁区切りか小数点か決められません。記号を省くか、.xlsxの数値セルにしてください。",
    ko: () => "천 단위 구분인지 소수점인지 알 수 없습니다. 기호를 빼거나 .xlsx 파일의 숫자 셀로 입력하세요.",
  }),
  several_currencies: phrase<string[]>({
    en: (codes) => `The row names several currencies: ${codes.join(", ")}. Use one.`,
    ja: (codes) => `通貨が複数あります（${codes.join(", ")}）。一つにしてください。`,
    ko: (codes) => `통화가 여러 개입니다(${codes.join(", ")}). 하나로 맞추세요.`,
  }),
  no_file: phrase<string>({
    en: (path) => `There is no file or folder "${path}" in the sheet's folder.`,
    ja: (path) => `シートのフォルダーに「${path}」というファイルやフォルダーがありません。`,
    ko: (path) => `시트가 있는 폴더에 "${path}" 파일이나 폴더가 없습니다.`,
  }),
  empty_folder: phrase<string>({
    en: (path) => `The folder "${path}" holds no files.`,
    ja: (path) => `フォルダー「${path}」にファイルがありません。`,
    ko: (path) => `"${path}" 폴더에 파일이 없습니다.`,
  }),
  outside: phrase<string>({
    en: (path) => `"${path}" leads out of the sheet's folder. Move the files into that folder.`,
    ja: (path) => `「${path}」はシートのフォルダーの外を指しています。ファイルをそのフォルダーに移してください。`,
    ko: (path) => `"${path}" 경로는 시트가 있는 폴더 밖을 가리킵니다. 파일을 그 폴더 안으로 옮기세요.`,
  }),
  whole_folder: phrase<string>({
    en: (path) => `"${path}" is the sheet's whole folder. Name a folder inside it.`,
    ja: (path) => `「${path}」はシートのフォルダー全体です。その中のフォルダーを指定してください。`,
    ko: (path) => `"${path}" 경로는 시트가 있는 폴더 전체입니다. 그 안의 폴더를 지정하세요.`,
  }),
  loop: phrase<string>({
    en: (path) => `The link "${path}" leads back to a folder that it is in. Remove it.`,
    ja: (path) => `リンク「${path}」が上位のフォルダーを指しています。削除してください。`,
    ko: (path) => `"${path}" 링크가 상위 폴더를 가리킵니다. 삭제하세요.`,
  }),
  unopened: phrase<{ path: string; code?: string }>({
    en: ({ path, code }) => `"${path}" cannot be opened (${code}).`,
    ja: ({ path, code }) => `「${path}」を開けません（${code}）。`,
    ko: ({ path, code }) => `"${path}" 항목을 열 수 없습니다(${code}).`,
  }),
  several_spellings: phrase<string>({
    en: (name) => `Several files or folders are called "${name}", in different spellings. Rename all but one.`,
    ja: (name) => `表記だけが違う「${name}」が複数あります。一つを残して名前を変えてください。`,
    ko: (name) => `표기만 다른 "${name}" 항목이 여러 개입니다. 하나만 남기고 이름을 바꾸세요.`,
  }),
};

const CAUSES = { ...OF_FILE, ...OF_TABLE, ...OF_ROW };
type Cause = keyof typeof CAUSES;

/** The option of `plenum batch` that mends each cause. */
const OPTIONS: Partial<Record<Cause, string>> = {
  encoding: "--encoding NAME",
  several_worksheets: "--worksheet NAME",
  no_request_column: "--column request=HEADING",
  outside: "--files FOLDER",
};

export interface Wording {
  language?: Language;
  /** True if the reader is on the command line, so that an error may suggest options. */
  namesOptions?: boolean;
}

/**
 * An error about a sheet. It is thrown by code that does not know the reader's language, and `wordedFor` translates it
 * later.
 */
export class Refusal<Key extends Cause = Cause> extends PlenumError {
  readonly #cause: Key;
  readonly #params: unknown;

  constructor(
    cause: Key,
    ...params: (typeof CAUSES)[Key] extends Phrase<infer Params> ? (undefined extends Params ? [] : [Params]) : never
  ) {
    const code: ErrorCode = cause in OF_FILE ? "unreadable_document" : "bad_request";
    super(code, (CAUSES[cause] as Phrase<unknown>)("en", params.at(0)));
    [this.#cause, this.#params] = [cause, params.at(0)];
  }

  wordedFor({ language, namesOptions }: Wording, sheetName = ""): PlenumError {
    const words = (CAUSES[this.#cause] as Phrase<unknown>)(language, this.#params);
    const option = namesOptions && OPTIONS[this.#cause];
    return new PlenumError(
      this.code,
      `${this.#cause in OF_ROW ? "" : `${sheetName}: `}${words}${option ? ` (${option})` : ""}`,
    );
  }
}

/** Translates the error of a row that got no case, if there is a translation for it. */
export function wordedForRow(error: PlenumError, language: Language | undefined): PlenumError {
  const known = error.code === "unreadable_document" ? new Refusal("unread_files", error.message) : error;
  return known instanceof Refusal ? new PlenumError(error.code, known.wordedFor({ language }).message) : error;
}
