import { createRequire } from "node:module";
import type * as Msg from "@kenjiuno/msgreader/lib/MsgReader.js";
import PostalMime, { type Address } from "postal-mime";
import { fileTypeFor, fileTypeOf } from "../../contracts/file-types.ts";
import { notice } from "../../contracts/notices/notice.ts";
import { decodeHtml, htmlSections } from "./read-html.ts";
import { type Reader, type Reading, unreadable } from "./reading.ts";

interface Mail {
  headers: Record<string, string | undefined>;
  text: string | undefined;
  html: string | undefined;
  attachments: { name: string | null | undefined; mediaType: string; bytes: Uint8Array; isInline: boolean }[];
}

export const readEml: Reader = async ({ name, bytes }) => {
  const mail = await PostalMime.parse(bytes, { rfc822Attachments: true });
  if (!mail.from && !mail.subject && !mail.date) throw unreadable(name, "it is not an e-mail. Save the message again.");
  const people = (all: Address[] = []): string => all.map((one) => person(one.name, one.address)).join(", ");
  return readingOf({
    headers: {
      From: people(mail.from && [mail.from]),
      To: people(mail.to),
      Cc: people(mail.cc),
      // The date is kept as it was written, since the day in the sender's time zone may be the one that counts.
      Date: mail.headers.find(({ key }) => key === "date")?.value,
      Subject: mail.subject,
    },
    text: mail.text,
    html: mail.html,
    attachments: mail.attachments.map(({ filename, mimeType, content, related }) => ({
      name: filename,
      mediaType: mimeType,
      bytes: new Uint8Array(content as ArrayBuffer),
      isInline: Boolean(related),
    })),
  });
};

/** Maps a sender's Windows language id to the code page of a message that is not in Unicode. */
const CODE_PAGES: Record<number, number> = { 1041: 932, 1042: 949, 2052: 936, 1028: 950 };

export const readMsg: Reader = ({ bytes }) => {
  // Module loaders disagree about this CommonJS package's default export, but `require` always gives the same one.
  const { default: MsgReader }: typeof Msg.default = createRequire(import.meta.url)("@kenjiuno/msgreader");
  const open = () => new MsgReader(new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  const { messageCodepage, messageLocaleId = 0, error } = open().getFileData();
  if (error) throw new Error(error);
  const reader = open();
  reader.parserConfig = { ansiEncoding: `cp${messageCodepage ?? CODE_PAGES[messageLocaleId] ?? 1252}` };
  const mail = reader.getFileData();
  const people = (kind: Msg.FieldsData["recipType"]) =>
    (mail.recipients ?? [])
      .filter(({ recipType = "to" }) => recipType === kind)
      .map(({ name, smtpAddress, email }) => person(name, smtpAddress ?? email))
      .join(", ");
  const reading = readingOf({
    headers: {
      From: person(mail.senderName, mail.senderSmtpAddress ?? mail.senderEmail),
      To: people("to"),
      Cc: people("cc"),
      Date: mail.clientSubmitTime ?? mail.messageDeliveryTime,
      Subject: mail.subject,
    },
    text: mail.body,
    html: mail.bodyHtml ?? (mail.html && !mail.body ? decodeHtml({ name: "Its text", bytes: mail.html }) : undefined),
    attachments: (mail.attachments ?? []).map((attachment) => {
      const { fileName, content } = reader.getAttachment(attachment);
      const isInline = Boolean(attachment.attachmentHidden);
      return { name: fileName, mediaType: attachment.attachMimeTag ?? "", bytes: content, isInline };
    }),
  });
  const isRichTextOnly = mail.compressedRtf && mail.body === undefined && !mail.bodyHtml && !mail.html;
  return isRichTextOnly ? { ...reading, unreadParts: [notice("part.rich_text")] } : reading;
};

const person = (name = "", address = "") =>
  name && address && name !== address ? `${name} <${address}>` : name || address;

/** The HTML body is preferred to the plain one, since only it keeps tables and struck text. */
function readingOf({ headers, text = "", html, attachments }: Mail): Reading {
  // An S/MIME or PGP signature holds nothing to read.
  const inner = attachments
    .filter(({ mediaType }) => !mediaType.endsWith("-signature"))
    .map(({ name, mediaType, ...rest }, at) => {
      const given = name || `attachment ${at + 1}`;
      return { ...rest, name: fileTypeOf(given) ? given : given + (fileTypeFor(mediaType) ?? "") };
    });
  const Attachments = inner.flatMap(({ name, isInline }) => (isInline ? [] : name)).join(", ");
  const lines = Object.entries({ ...headers, Attachments }).flatMap(([label, value]) =>
    value ? `${label}: ${value}` : [],
  );
  const [first, ...rest] = html ? htmlSections(html) : [{ place: "", text: text.replace(/\r\n?/g, "\n") }];
  return { sections: [{ place: "", text: `${lines.join("\n")}\n\n${first?.text ?? ""}` }, ...rest], inner };
}
