const PATHS = {
  today: "M3 17h18M7 17a5 5 0 0 1 10 0M12 6v2.5M5 9.5l1.7 1.7M19 9.5l-1.7 1.7",
  "loose-ends": "M4 6.5l1.5 1.5L8 5M11.5 6.5H20M4.5 12h3M11.5 12H20M4.5 17.5h3M11.5 17.5H17",
  thoughts: "M12 7c-2-1.6-5-2-8-1.5v12c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-12c-3-.5-6-.1-8 1.5v12",
  chat: "M12 4.5c4.7 0 8.5 3 8.5 6.8S16.7 18 12 18c-1 0-1.9-.1-2.7-.4L5 19.5l1-3.5c-1.5-1.2-2.5-2.9-2.5-4.7C3.5 7.5 7.3 4.5 12 4.5z",
  drives: "M3 17c3 0 5-4 6-10v10c3 0 5-4 6-10v10c2.5 0 4.5-2 6-6",
  memory: "M7 4.5h10v15l-5-4-5 4z",
  settings: "M4 8h9m4 0h3M4 16h3m4 0h9M13 8a2 2 0 1 0 4 0 2 2 0 0 0-4 0M7 16a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  stop: "M8 8h8v8H8z",
  send: "M12 19V5M6 11l6-6 6 6",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
