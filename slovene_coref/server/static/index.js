const EXAMPLE = "Janez Novak je župan Kranja. Včeraj je dejal, da bo odstopil.";

const form = document.querySelector("form");
const element = (id) => document.getElementById(id);
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function report(message, isError = false) {
  element("status").textContent = message;
  element("status").classList.toggle("error", isError);
}

async function resolve(text) {
  const response = await fetch("resolve?add=html&add=resolved_text", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ text }),
  }).catch(() => { throw new Error("the server does not answer"); });
  if (response.ok) return response.json();
  // A proxy's refusal is not JSON.
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.detail ?? `status ${response.status}`);
}

function setBusy(isBusy) {
  for (const button of form.querySelectorAll("button")) button.disabled = isBusy;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  setBusy(true);
  element("result").hidden = true;
  report("Resolving…");
  try {
    const { html, resolved_text, clusters } = await resolve(element("text").value);
    element("view").innerHTML = html; // the server has escaped the text in it
    element("resolved").textContent = resolved_text;
    element("result").hidden = false;
    report(`${count(clusters.flat().length, "mention")} in ${count(clusters.length, "chain")}`);
  } catch (error) {
    report(`Not resolved: ${error.message}.`, true);
  } finally {
    setBusy(false);
  }
});

element("example").addEventListener("click", () => {
  element("text").value = EXAMPLE;
  form.requestSubmit();
});

element("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) element("resolve").click();
});
