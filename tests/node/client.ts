import type * as wire from "./wire.js";

export type Update = {
  stamp: string;
  view: wire.View;
  news: (wire.GameEvent | wire.Notice)[];
  proposal: wire.Proposal | null;
  requests: { [request in wire.TableRequest]?: string };
};
export type Button = { label: string; message: wire.StampedMove | wire.StampedRequest };

export function lines(incoming: Update | { error: wire.ErrorReply }): string[] {
  if ("error" in incoming) return [incoming.error.message];
  const { view, news, proposal } = incoming;
  return [
    ...news.map((item) => item.text ?? item.type),
    `${view.round_number}/${view.rules.rounds.toFixed()}`,
    view.hand.map((card) => (view.refused[card] ? `(${card})` : card)).join(" "),
    view.words?.prompt ?? view.phase.type,
    ...(proposal ? [proposal.text ?? proposal.request] : []),
  ];
}

export function buttons({ stamp, view, requests }: Update): Button[] {
  const moves = view.is_my_turn ? view.legal_moves : [];
  return [
    ...moves.map((move, index): Button => ({
      label: view.words?.moves[index]?.label ?? move.type,
      message: { stamp, move },
    })),
    ...Object.entries(requests).map(([request, label]): Button => ({
      label,
      message: { stamp, request: request as wire.TableRequest },
    })),
  ];
}
