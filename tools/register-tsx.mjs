// Lets a worker thread run from source. `--import tsx` would register itself in the main thread only.
import { register } from "tsx/esm/api";

register();
