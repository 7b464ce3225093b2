import { mountSliders } from "./page/gestures.js";
import { mountTheme } from "./page/theme.js";
import { mountPlaygrounds } from "./playground/playground.js";

mountTheme();
mountSliders();
mountPlaygrounds({ autoplay: false });
