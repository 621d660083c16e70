// A form's fields as JSON.

// A name such as a/b nests, and one that ends in [] makes a list. A field that is empty, or holds its data-usual,
// is left out. A file is sent in base64, and with its name where several may be chosen.
export async function valuesOf(form, button) {
  const values = {};
  const shared = document.getElementById((form ?? button).dataset.with)?.elements ?? [];
  for (const field of [...(form ? form.elements : [button]), ...shared]) {
    const listed = field.name.endsWith("[]");
    const unticked = ["checkbox", "radio"].includes(field.type) && !field.checked;
    if (!field.name || field.disabled || (field.tagName === "BUTTON" && field !== button)) continue;
    if (unticked && (listed || field.type === "radio")) continue;
    let value = field.type === "checkbox" && !listed ? field.checked : field.value;
    if (field.type === "file") value = await chosen(field);
    if (value === "" || String(value) === field.dataset.usual) continue;
    const path = field.name.replace(/\[\]$/, "").split("/");
    const last = path.pop();
    const holder = path.reduce((table, key) => (table[key] ??= {}), values);
    holder[last] = listed ? [...(holder[last] ?? []), value] : value;
  }
  return values;
}

async function chosen({ files, multiple }) {
  if (!files.length) return "";
  if (!multiple) return base64(files[0]);
  return Promise.all([...files].map(async (file) => ({ name: file.name, content: await base64(file) })));
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
