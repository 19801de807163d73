// Starts the client, or tells a browser that is too old for it so. It must itself run in any.
/* eslint-disable no-var */
(function () {
  var isNewEnough =
    window.CSS &&
    typeof [].toSorted === "function" &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("container-type", "size") &&
    CSS.supports("color", "color-mix(in srgb, red, blue)");
  if (isNewEnough) {
    var client = document.createElement("script");
    client.type = "module";
    client.src = "/static/js/main.js";
    document.head.appendChild(client);
  } else {
    var notice = document.getElementById("too-old");
    if (notice) notice.removeAttribute("hidden");
  }
})();
