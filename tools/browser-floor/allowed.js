// Features above the floor that pages may use, each with what happens in a browser that lacks it.

export const ALLOWED = {
  "api.Navigator.userActivation": "Asked for with ?., and sound waits for a tap.",
  "api.Navigator.vibrate": "Called with ?., and the phone does not buzz.",
  "api.Navigator.wakeLock": "Asked for with ?., and the phone may sleep.",
  "css.at-rules.page": "The printer's own margins and orientation are used.",
  "css.properties.accent-color": "Ticks and sliders have the browser's colour.",
  "css.properties.aspect-ratio": "A game's cover keeps the shape of its viewBox.",
  "css.properties.scrollbar-color": "Scroll bars have the browser's colour.",
  "css.properties.cursor.crosshair": "An iPhone has no cursor.",
  "css.properties.cursor.grab": "An iPhone has no cursor.",
  "css.properties.cursor.not-allowed": "An iPhone has no cursor.",
  "css.properties.cursor.pointer": "An iPhone has no cursor.",
  "css.properties.resize": "An iPhone has no handle to drag.",
  "css.properties.resize.vertical": "An iPhone has no handle to drag.",
  "html.elements.link.rel.icon": "An iPhone shows no icon in the tab.",
  "html.elements.meta.name.viewport": "Only phones need it.",
  "html.global_attributes.autocapitalize": "Only phones need it.",
};
