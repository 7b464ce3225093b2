import { mountFigures } from "./figures/mount.js";
import { mountCopyButtons } from "./page/copy.js";
import { mountPrint } from "./page/print.js";
import { mountTheme } from "./page/theme.js";
import { mountPlaygrounds } from "./playground/playground.js";

mountTheme();
mountPlaygrounds();
mountFigures();
mountCopyButtons();
mountPrint();
