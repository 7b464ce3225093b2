import { mountSliders } from "./page/gestures.js";
import { mountAsides } from "./page/storage.js";
import { mountTheme } from "./page/theme.js";
import { mountPlaygrounds } from "./playground/playground.js";

mountTheme();
mountAsides();
mountSliders();
mountPlaygrounds({ autoplay: false });
