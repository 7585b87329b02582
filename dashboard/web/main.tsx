/*! Bundles Preact (© Jason Miller), es-toolkit (© Viva Republica) and Chart.js, each under the MIT licence. */
import { render } from "preact";
import { Page } from "./page.tsx";

render(<Page />, document.body);
