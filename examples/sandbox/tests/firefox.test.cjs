const { firefox } = require("./browser.cjs");
const { testPage } = require("./page.cjs");

testPage("firefox", firefox());
