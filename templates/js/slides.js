import { mountFigures } from "./figures/mount.js";
import { mountDeck } from "./page/deck.js";
import { mountTheme } from "./page/theme.js";
import { mountPlaygrounds } from "./playground/playground.js";

mountTheme();
mountPlaygrounds({ address: false, autoplay: false });
mountFigures();
mountDeck();
