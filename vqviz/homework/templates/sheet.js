// Saves what a student has typed as the file to hand in, and opens such a file again.

const { sheet, format, version, name, file } = document.querySelector("main").dataset;
const element = (id) => document.getElementById(id);
const say = (text) => (element("status").textContent = text);

const boxes = globalThis.keepBoxes(`${format} ${sheet}`, (kept, all) => {
  const filled = all.filter((box) => box.value.trim()).length;
  const warning = kept ? "" : ". This browser will not keep them: save before you leave.";
  say(`${filled} of ${all.length} filled in${warning}`);
});

function download(fileName, text, type) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = fileName;
  link.click();
}

function saveAnswers() {
  const answers = Object.fromEntries(boxes.map((box) => [box.name, box.value]));
  const saved = new Date().toISOString();
  const record = { format, version: Number(version), sheet, name, saved, answers };
  download(`${file}-answers.json`, JSON.stringify(record, null, 1), "application/json");
  say(`Hand in ${file}-answers.json`);
}

async function openAnswers({ target }) {
  const record = await target.files[0]
    .text()
    .then(JSON.parse)
    .catch(() => null);
  target.value = "";
  if (record?.sheet !== sheet || !record.answers) {
    say("That is not an answer file of this sheet.");
    return;
  }
  const given = boxes.filter((box) => record.answers[box.name]);
  const differ = given.some((box) => box.value && box.value !== record.answers[box.name]);
  if (differ && !confirm("Some answers here differ from the file's. Replace them?")) return;
  for (const box of given) {
    box.value = record.answers[box.name];
    box.oninput();
  }
}

element("save").addEventListener("click", saveAnswers);
element("open").addEventListener("click", () => element("opened").click());
element("opened").addEventListener("change", openAnswers);
element("save-vectors").addEventListener("click", () =>
  download(`${file}-vectors.csv`, element("vectors").textContent, "text/csv"),
);
