"""Every word and number that a reader meets. templates/js/wording.js is the page's side of it."""
