// Whose page this is, and of which incident.

const { user, api, session, incident } = document.getElementById("capture").dataset;

export const context = { user: Number(user), api, session, incident };
export const byId = (id) => document.getElementById(id);
export const listKey = (name = "") => `${api} ${user} ${name}`;

/** A new entry of the queue. */
export const entryOf = (kind, id, fields, rest) => ({ ...context, kind, id, fields, madeAt: Date.now(), state: "waiting", ...rest });

/** Has the page show the queue again, and send it. */
export const queueChanged = () => document.dispatchEvent(new Event("queued"));

/** Leaves alone what has not changed, and so keeps the focus, a selection and a tap that has begun. */
export function redraw(parent, children) {
  const old = [...parent.children];
  const wanted = children.map((child) => old.find((each) => each.outerHTML === child.outerHTML) ?? child);
  for (const each of old) if (!wanted.includes(each)) each.remove();
  wanted.forEach((child, index) => parent.children[index] === child || parent.insertBefore(child, parent.children[index] ?? null));
}
