// Fills in a JSON schema as briefly as a right answer allows. A route names the specialists that are needed, a list of
// facts quotes each one that the request states, and a review has a verdict for everyone offered.
const NAME_KEY = /^(to|agent|specialist|peer|author|name|target)/i;

export function instantiate(root, facts) {
  const resolve = (schema) =>
    schema.$ref
      ? resolve(
          schema.$ref
            .split("/")
            .slice(1)
            .reduce((node, step) => node[step], root),
        )
      : schema;
  const optionsOf = (schema) => schema.anyOf ?? schema.oneOf;
  const isVerdict = (schema) => schema.enum?.includes("agree");

  /** Whether `test` holds for the schema or for anything inside it. */
  function holds(reference, test, seen = new Set()) {
    const schema = resolve(reference);
    if (seen.has(schema)) return false;
    seen.add(schema);
    const inside = [
      ...Object.values(schema.properties ?? {}),
      ...(optionsOf(schema) ?? []),
      schema.items,
      schema.additionalProperties,
    ];
    return Boolean(test(schema)) || inside.some((child) => child && holds(child, test, seen));
  }

  /** One entry for each name that the items' schema offers. */
  function reviews(items) {
    if (optionsOf(items)) {
      const entries = optionsOf(items).flatMap((option) => reviews(resolve(option)));
      const wanted = entries.filter((entry) => Object.values(entry ?? {}).includes(facts.verdict));
      return wanted.length ? wanted : entries;
    }
    const choices = Object.entries(items.properties ?? {})
      .map(([key, child]) => [key, resolve(child)])
      .filter(([, child]) => child.enum && !isVerdict(child));
    const [key, names] = choices.find(([name]) => NAME_KEY.test(name)) ?? choices[0] ?? [];
    return names ? names.enum.map((name) => ({ ...build(items), [key]: name })) : [build(items)];
  }

  /** One entry for each statement of the request that one of these kinds of entry has a field for. */
  function quotes(kinds) {
    return facts.statements.flatMap(({ field, quote, value }) => {
      const fieldIn = (kind) => Object.keys(kind.properties).find((name) => field.test(name));
      const kind = kinds.find(fieldIn);
      return kind ? { ...build(kind), quote, [fieldIn(kind)]: value } : [];
    });
  }

  function buildArray(schema, key, needed) {
    if (schema.prefixItems) return schema.prefixItems.map((item) => build(item, key, needed));
    const items = resolve(schema.items ?? {});
    const quoting = (optionsOf(items) ?? [items]).map(resolve).filter((kind) => kind.properties?.quote);
    if (quoting.length) return quotes(quoting);
    const namesTopics = holds(items, (child) => (child.enum ?? [child.const]).some(facts.topicOf));
    const entries = holds(items, isVerdict)
      ? reviews(items)
      : namesTopics
        ? needed.map((topic) => build(items, key, [topic]))
        : [];
    while (entries.length < (schema.minItems ?? 0)) entries.push(build(items, key, needed));
    return entries.slice(0, schema.maxItems);
  }

  function buildObject(schema, needed) {
    const properties = schema.properties ?? {};
    const optional = Object.keys(properties).filter(
      (name) => facts.topicOf(name) || holds(properties[name], isVerdict),
    );
    const names = new Set([
      ...(schema.required ?? []),
      ...optional,
      ...(resolve(schema.propertyNames ?? {}).enum ?? []),
    ]);
    return Object.fromEntries(
      [...names].map((name) => [name, build(properties[name] ?? (schema.additionalProperties || {}), name, needed)]),
    );
  }

  function build(reference, key = "", needed = facts.needed) {
    const schema = resolve(reference);
    if ("const" in schema) return schema.const;
    const options = optionsOf(schema);
    const types = [schema.type].flat();
    const nullable = types.includes("null") || options?.some((option) => option.type === "null");
    const objecting = facts.verdict !== "agree" && holds(root, isVerdict); // an objection gives its reason
    if (nullable && !objecting && !holds(schema, isVerdict)) return null;
    if (options) return build(options.find((option) => option.type !== "null") ?? options[0], key, needed);
    if (isVerdict(schema)) return schema.enum.includes(facts.verdict) ? facts.verdict : "agree";
    // A field may be named after the request's own words, and ask what they mean.
    const label = facts.statements.find(({ quote }) => quote === key)?.value;
    const fits = (value) => value === label || needed.includes(facts.topicOf(value));
    if (schema.enum) return schema.enum.find(fits) ?? schema.enum[0];
    if (types.every((type) => type === "null")) return null;
    switch (types.find((type) => type !== "null")) {
      case "string":
        return facts.argument.slice(0, schema.maxLength).padEnd(schema.minLength ?? 0);
      case "boolean":
        return needed.includes(facts.topicOf(key));
      case "integer":
      case "number":
        return schema.minimum ?? 1;
      case "array":
        return buildArray(schema, key, needed);
      default:
        return buildObject(schema, needed);
    }
  }

  return build(root);
}
