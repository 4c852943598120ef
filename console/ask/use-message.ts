import { useDraft } from "../ui/use-draft.ts";

export interface Message {
  request: string;
  files: File[];
}

const BLANK: Message = { request: "", files: [] };

/** What the person is writing. Null empties it. */
export function useMessage(key: string): [Message, (message: Message | null) => void] {
  const [draft, setDraft] = useDraft<Message>(key);
  return [draft ?? BLANK, (message) => setDraft(message?.request || message?.files.length ? message : null)];
}
