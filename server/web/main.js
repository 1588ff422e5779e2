import { getJson } from "./api.js";
import { startAppearance } from "./appearance.js";
import { startComparison } from "./comparison.js";
import { startFiles } from "./files.js";
import { startStage } from "./grid/stage.js";
import { startCheck } from "./panels/check.js";
import { startEditor } from "./panels/editor.js";
import { openExample, startLibrary } from "./panels/library.js";
import { startMistakes } from "./panels/mistakes.js";
import { startPixel } from "./panels/pixel.js";
import { startScanlines } from "./panels/scanlines.js";
import { startSettings } from "./panels/settings.js";
import { startTabs } from "./panels/tabs.js";
import { startPicture } from "./picture.js";
import { startHistory } from "./scene/history.js";
import { startSharing } from "./share/buttons.js";
import { followLink, startLink } from "./share/link.js";
import { toast } from "./toast.js";
import { startTracing } from "./tracing.js";

startPicture();
startTracing();
startComparison();
startHistory();
startEditor();
startStage();
startTabs();
startScanlines();
startPixel();
startFiles();
startSharing();
startLink();
startAppearance();

Promise.all([
  followLink(location.href).then((followed) => followed || openExample("hexagon.pgon")),
  startLibrary(),
  startMistakes(),
  getJson("openapi.json").then((description) => {
    startSettings(description);
    startCheck(description);
  }),
]).catch((error) => toast(error.message));
