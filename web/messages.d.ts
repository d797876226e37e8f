// What the loader and the player tell each other. src/page/protocol.rs has the same, with what each means.

type Phase = "down" | "move" | "up" | "cancel";

type Call =
  | { name: "list" | "report" }
  | { name: "open"; level: string | null; seed: string | null }
  | { name: "act" | "replay"; text: string }
  | { name: "cell"; x: number; y: number };

type ToPlayer =
  | { type: "start"; localTime: number; isTouched: boolean; canFillScreen: boolean; hasCrashed: boolean }
  | { type: "stored"; name: string; text: string }
  | { type: "resize"; width: number; height: number; density: number }
  | { type: "visible"; isVisible: boolean }
  | { type: "storageFailed" | "leftFullScreen" | "repaint" | "frame" }
  | { type: "mouse"; phase: Phase; x: number; y: number; button: number }
  | { type: "touch"; phase: Phase; x: number; y: number; id: number }
  | { type: "wheel"; x: number; y: number; across: number; down: number }
  | { type: "key"; key: string; code: string; shift: boolean; control: boolean; alt: boolean; repeat: boolean }
  | { type: "picture"; name: string }
  | { type: "call"; id: number; call: Call };

type Paint = {
  type: "paint";
  width: number;
  height: number;
  batches: { page: number; clip: [number, number, number, number]; vertices: number }[];
};

type Upload = { type: "upload"; page: number; x: number; y: number; width: number; height: number };

type ToLoader =
  | { type: "wake"; after: number | null; answersFrame: boolean }
  | { type: "forgetPages" | "pickPicture" }
  | { type: "newPage"; width: number; height: number }
  | Upload
  | Paint
  | { type: "clip"; name: string; rate: number | null }
  | { type: "play"; name: string; gain: number }
  | { type: "music"; name: string | null; gain: number }
  | { type: "store"; name: string; text: string | null }
  | { type: "fullScreen"; isWanted: boolean }
  | { type: "answer"; id: number; value: unknown; error: string | null }
  | { type: "log"; text: string };

/** A message, and the bytes that go with it. */
type Envelope<Message> = { message: Message; bytes: Uint8Array<ArrayBuffer> };
