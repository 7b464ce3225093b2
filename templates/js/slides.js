import { mountDeck } from "./deck/deck.js";
import { mountFigures } from "./figures/state.js";
import { mountDownloads } from "./page/downloads.js";
import { mountAsides } from "./page/storage.js";
import { mountTheme } from "./page/theme.js";
import { mountPlaygrounds } from "./playground/playground.js";

mountTheme();
mountAsides();
mountPlaygrounds({ address: false, autoplay: false });
mountDownloads();
mountFigures();
mountDeck();
