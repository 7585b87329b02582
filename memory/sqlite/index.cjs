// This folder is installed under the name better-sqlite3, so that our code and LangGraph's checkpointer get the
// same driver. Its version is one that the checkpointer accepts.
//
// Release 13 carries its binaries, but crashes a Node without Node-API 10, which came in 22.14. Release 12 runs
// there, but has to download or compile its binary. Both are optional, so one that cannot be installed is left out.
const release = Number(process.versions.napi) >= 10 ? 13 : 12;

const CURES = {
  12: "Use Node 22.14 or later, or install Python, make and a C++ compiler; then install again.",
  13: "Install again, without --omit=optional. If `npm ci` leaves it out, add --ignore-scripts.",
};

try {
  module.exports = require(`better-sqlite3-${release}`);
} catch (cause) {
  const message = `Node ${process.versions.node} needs better-sqlite3 ${release}, which is not installed. ${CURES[release]}`;
  throw Object.assign(new Error(message, { cause }), { name: "UserError" });
}
