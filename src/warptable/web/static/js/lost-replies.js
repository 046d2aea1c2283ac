// A form whose reply never came may still have been saved. Only the table itself can tell.

const CHECKING = "No reply came. Checking whether that was saved…";
const NOT_SAVED = "That has not been saved. Try again.";
const MOVED_ON = "The reply was lost, but the table has moved on. The log shows what was saved.";

let moves = null, lost = null, askTheTable;

// A table's page calls this with a way to have the table sent again.
export function checkLostRepliesBy(ask) {
  askTheTable = ask;
}

// Call it before sending. It gives what to call if no reply comes, or nothing away from a table.
export function beforeSending(say) {
  const before = moves;
  lost = null;
  if (!askTheTable) return null;
  return () => {
    lost = { before, say };
    if (moves !== before) return noteTheTable(moves);
    say(CHECKING);
    askTheTable();
  };
}

// `now` is anything that changes whenever the table does.
export function noteTheTable(now) {
  moves = now;
  if (!lost) return;
  const hasMoved = moves !== lost.before;
  if (hasMoved || !lost.isTold) lost.say(hasMoved ? MOVED_ON : NOT_SAVED);
  // A slow request can still land after the table has said no.
  lost = hasMoved ? null : { ...lost, isTold: true };
}
