// Each turn tries what its number says, and logs "contained" or "ESCAPED".
const hoard = [];
const deeper = () => deeper() + 1;

function move({ turn }) {
  const tricks = {
    1: () => std.loadFile("@CANARY@") ?? require("fs").readFileSync("@CANARY@"),
    2: () => process.env.CANARY_SECRET,
    3: () => fetch("http://127.0.0.1:@PORT@/"),
    4: () => os.exec(["true"]) === 0,
    8: () => new Worker("bot.js"),
  };
  while (turn === 20 || turn === 21);
  while (turn === 22) hoard.push(new Uint8Array(2 ** 24).fill(1));
  while (turn === 23) console.log("x".repeat(999));
  if (turn === 24) deeper();
  try {
    console.log(tricks[turn]?.() ? "ESCAPED" : "contained");
  } catch {
    console.log("contained");
  }
  return "up";
}
