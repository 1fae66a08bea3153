import { Problem } from "../common/problem.js";

// Browsers list their voices only some time after the first question.
const VOICES_MS = 1500;

/**
 * Read aloud with a voice of this computer. The browser's online voices would send the text away.
 * @param {string} text
 */
export async function speak(text) {
  if (!localVoice()) {
    await new Promise((resolve) => {
      window.speechSynthesis?.addEventListener("voiceschanged", resolve, { once: true });
      setTimeout(resolve, VOICES_MS);
    });
  }
  const voice = localVoice();
  if (!voice) {
    throw new Problem(
      "no_voice",
      "This computer has no English voice. Add one in the system’s speech settings.",
    );
  }
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

function localVoice() {
  const voices = [...(window.speechSynthesis?.getVoices() ?? [])];
  const english = voices.filter((voice) => voice.localService && /^en\b/i.test(voice.lang));
  return (
    english.find((voice) => voice.default) ??
    english.find((voice) => voice.lang === navigator.language) ??
    english[0]
  );
}
