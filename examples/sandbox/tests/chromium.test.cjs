const { chromium } = require("./browser.cjs");
const { testPage } = require("./page.cjs");

testPage("chromium", chromium());
