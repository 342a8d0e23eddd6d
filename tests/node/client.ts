import type { ErrorReply, GameEvent, MoveRequest, View } from "./wire.js";

// Your server chooses how to wrap its messages. This follows the server guide.
export type Incoming = { view: View; events: GameEvent[] } | { error: ErrorReply };
export type Button = { label: string; request: MoveRequest };

export function lines(message: Incoming): string[] {
  if ("error" in message) return [message.error.message];
  const { view, events } = message;
  return [
    ...events.map((event) => event.text ?? event.type),
    `${view.round_number}/${view.rules.rounds.toFixed()}`,
    view.hand.map((card) => (view.refused[card] ? `(${card})` : card)).join(" "),
    view.words?.prompt ?? view.phase.type,
  ];
}

export function seats(view: View) {
  return (["A", "B", "C"] as const).map((seat) => ({
    seat,
    score: view.scores[seat],
    isLeader: view.leader === seat,
    hasResigned: view.resigned?.includes(seat) ?? false,
  }));
}

export function buttons(view: View): Button[] {
  if (!view.is_my_turn) return [];
  return view.legal_moves.map((move, index) => ({
    label: view.words?.moves[index]?.label ?? move.type,
    request: { revision: view.revision, move },
  }));
}
