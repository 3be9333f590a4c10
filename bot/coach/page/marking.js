// Where no board was found, the user marks two corner tiles and gives the size.

import { byId, element, setText } from "./common.js";
import { readAgain } from "./intake.js";
import { board, changed, onChange, report } from "./state.js";

const PROMPTS = ["Tap the middle of the top-left tile.", "Now tap the middle of the bottom-right tile.", "Set the size so that each dot lies on a tile."];
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [STEP, FINE_STEP] = [0.02, 0.002]; // of the picture
const form = byId("marking");
const { rows, columns } = form.elements;
let cross = [0.5, 0.5];

// Points are shares of the picture's width and height.
const marks = () => (board.marks ??= { corners: [], size: [4, 4] });
const put = (node, [x, y]) => (Object.assign(node.style, { left: `${100 * x}%`, top: `${100 * y}%` }), node);

function mark(point) {
  marks().corners = [...(marks().corners.length === 1 ? marks().corners : []), point];
  changed();
}

function dots({ corners, size }) {
  if (corners.length < 2) return corners;
  const along = (axis, count) => Array.from({ length: count }, (_, n) => corners[0][axis] + ((corners[1][axis] - corners[0][axis]) * n) / (count - 1));
  return along(1, size[0]).flatMap((y) => along(0, size[1]).map((x) => [x, y]));
}

function draw() {
  if (!board?.isMarking) return;
  const address = `api/picture/${board.picture}?whole`;
  if (byId("whole").getAttribute("src") !== address) byId("whole").src = address;
  setText("marking-title", board.places ? "Mark the board" : "No board was found");
  setText("marking-step", PROMPTS[marks().corners.length]);
  byId("marking-read").disabled = marks().corners.length < 2;
  byId("marking-cancel").hidden = !board.places;
  [rows, columns].forEach((input, axis) => input !== document.activeElement && (input.value = marks().size[axis]));
  byId("marks").replaceChildren(...dots(marks()).map((point) => put(element("i", ""), point)));
  put(byId("cross"), cross);
}

byId("whole").onerror = () => report(new Error("The coach no longer holds this picture. Give it again."));
byId("canvas").onclick = (event) => {
  const box = byId("whole").getBoundingClientRect();
  mark([(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height]);
};
byId("canvas").onkeydown = (event) => {
  if (event.key === "Enter" || event.key === " ") mark(cross);
  else if (event.key in STEPS && !event.altKey) {
    cross = cross.map((at, axis) => Math.min(Math.max(at + STEPS[event.key][axis] * (event.shiftKey ? FINE_STEP : STEP), 0), 1));
    draw();
  } else return;
  event.preventDefault();
};
form.oninput = () => form.checkValidity() && ((marks().size = [rows.valueAsNumber, columns.valueAsNumber]), changed());
form.onsubmit = (event) => (event.preventDefault(), readAgain(marks()).then(() => byId("next").focus(), report));
byId("marking-cancel").onclick = () => ((board.isMarking = false), changed());
onChange(draw);
