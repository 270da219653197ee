import { render } from "preact";
import { signedOut } from "./lib/api.ts";
import { place } from "./lib/place.ts";
import { steadyButtons } from "./lib/steady.ts";
import { startServiceWorker } from "./lib/worker.ts";
import { SignIn } from "./pages/welcome/sign-in.tsx";
import { Shell } from "./shell.tsx";
import "./styles/app.css";

function App() {
  const [page, code] = place.use();
  const out = signedOut.use();
  return out || page === "sign-in" ? <SignIn code={page === "sign-in" ? code : undefined} /> : <Shell />;
}

startServiceWorker();
steadyButtons();
render(<App />, document.body);
