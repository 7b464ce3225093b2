import { mountDeck } from "./deck/deck.js";
import { mountFigures } from "./figures/state.js";
import { mountDownloads } from "./page/downloads.js";
import { mountTheme } from "./page/theme.js";
import { mountPlaygrounds } from "./playground/playground.js";

mountTheme();
mountPlaygrounds({ address: false, autoplay: false });
mountDownloads();
mountFigures();
mountDeck();
