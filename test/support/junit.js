const asAttribute = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

const ELEMENTS = {
  passed: "",
  skipped: "<skipped/>",
  failed: '<failure message="expected 3, got 0"/>',
  flaky: '<flakyFailure message="at first"/>',
  xfail: '<skipped type="pytest.xfail"/>',
};

/** A JUnit report, from each test's name to `passed`, `failed`, `skipped`, `flaky` or `xfail`. */
export function junit(outcomes) {
  const tests = Object.entries(outcomes).map(
    ([name, outcome]) =>
      `<testcase classname="suite.test.ts" name="${asAttribute(name)}">${ELEMENTS[outcome]}</testcase>`,
  );
  return `<testsuites><testsuite name="suite.test.ts">\n${tests.join("\n")}\n</testsuite></testsuites>\n`;
}
