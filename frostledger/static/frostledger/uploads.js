// The server turns away a form that is too large before reading it, which would lose what was typed.
const MEGABYTE = 2 ** 20;

for (const input of document.querySelectorAll("input[data-most-bytes]")) {
  input.addEventListener("change", () => {
    const most = Number(input.dataset.mostBytes);
    const chosen = [...input.files].reduce((sum, file) => sum + file.size, 0);
    const problem = `That is ${Math.ceil(chosen / MEGABYTE)} MB. Send up to ${most / MEGABYTE} MB at a time.`;
    input.setCustomValidity(chosen > most ? problem : "");
    input.reportValidity();
  });
}
