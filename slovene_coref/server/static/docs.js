// Shows openapi.json, as far as this server uses the standard.

const JSON_TYPE = "application/json";

function make(tag, content, properties = {}) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...[content].flat());
  return element;
}

const prose = (text = "") => text.split("`").map((part, i) => (i % 2 ? make("code", part) : part));
const table = (rows) => make("table", rows.map((row) => make("tr", row.map((c) => make("td", c)))));

function typeOf(schema) {
  if (schema.anyOf) return schema.anyOf.flatMap((one, i) => [i ? " or " : "", ...typeOf(one)]);
  if (schema.items) return ["[", ...typeOf(schema.items), ", …]"];
  if (schema.enum) return [schema.enum.join(" or ")];
  const name = schema.$ref?.split("/").at(-1);
  return [name ? make("a", name, { href: `#${name}` }) : schema.type];
}

function operation(path, method, { description, parameters = [], requestBody, responses }) {
  const body = requestBody?.content[JSON_TYPE];
  const rows = [
    ...parameters.map((p) => [`?${p.name}=`, typeOf(p.schema), prose(p.description)]),
    ...(body ? [["body", typeOf(body.schema), make("code", JSON.stringify(body.example))]] : []),
    ...Object.entries(responses).map(([status, { content, description }]) => (
      [status, typeOf(content[JSON_TYPE].schema), prose(description)]
    )),
  ];
  return [make("h2", `${method.toUpperCase()} ${path}`), make("p", prose(description)), table(rows)];
}

function component([name, { description, properties, required = [] }]) {
  const rows = Object.entries(properties).map(([key, schema]) => (
    [key + (required.includes(key) ? "" : "?"), typeOf(schema), prose(schema.description)]
  ));
  return [make("h3", name, { id: name }), make("p", prose(description)), table(rows)];
}

const { paths, components } = await (await fetch("openapi.json")).json();
document.querySelector("main").append(
  ...Object.entries(paths).flatMap(([path, methods]) => (
    Object.entries(methods).flatMap(([method, details]) => operation(path, method, details))
  )),
  make("h2", "Objects"),
  make("p", prose("A key with `?` may be absent.")),
  ...Object.entries(components.schemas).flatMap(component),
);
