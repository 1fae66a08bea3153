/** @type {Record<string, string>} TeX's bitmap fonts name no letters, so their ligatures arrive as control codes. */
export const TEX_LIGATURES = {
  "\x0e": "ﬃ",
  "\x0f": "ﬄ",
  "\x1b": "ﬀ",
  "\x1c": "ﬁ",
  "\x1d": "ﬂ",
  "\x1e": "ﬃ",
  "\x1f": "ﬄ",
};
