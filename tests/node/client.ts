import type * as wire from "./wire.js";

export type Button = { label: string; message: wire.StampedMove | wire.StampedRequest };

export function lines(incoming: wire.Update | { error: wire.ErrorReply }): string[] {
  if ("error" in incoming) return [incoming.error.message];
  const { view, news, proposal, words } = incoming;
  return [
    ...news.map((item) => item.text),
    words?.heading,
    view.sorted_hand.map((card) => (view.refused[card] ? `(${card})` : card)).join(" "),
    view.words?.prompt,
    words?.waiting,
    proposal?.text,
  ].filter((line): line is string => Boolean(line));
}

export function buttons({ stamp, view, requests, words }: wire.Update): Button[] {
  return [
    ...view.legal_moves.map((move, index): Button => ({
      label: view.words?.moves[index]?.label ?? move.type,
      message: { stamp, move },
    })),
    ...requests.map((request, index): Button => ({
      label: words?.requests[index]?.label ?? request,
      message: { stamp, request },
    })),
  ];
}
