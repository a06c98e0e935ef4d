import "./theme.css";
import { render } from "preact";
import { connect } from "./link/socket";
import { receive } from "./link/state";
import { App } from "./window/App";
import { AskWindow } from "./window/AskWindow";
import { answerCue } from "./window/cues";
import { watchFocus } from "./window/focus";
import { suppressBrowserActions } from "./window/guards";
import { reportLayout } from "./window/layout";
import { reportPaint } from "./window/paint";

const onlyAsks = location.hash === "#ask";
render(onlyAsks ? <AskWindow /> : <App />, document.body.appendChild(document.createElement("div")));
suppressBrowserActions();
if (!onlyAsks) watchFocus();
reportLayout();
connect((message) => {
  receive(message);
  if (message.state && !onlyAsks) void reportPaint();
  if (message.cue) void answerCue(message.cue);
});
