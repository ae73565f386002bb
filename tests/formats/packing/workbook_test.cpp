#include <filesystem>

#include "tests/support/shell.h"

using namespace flipbook::test;

TEST_CASE("workbooks that openpyxl and LibreOffice wrote are read, with each finding at its cell", "[workbook]") {
  const Scratch scratch;
  for (const std::string name : {"openpyxl.xlsx", "libreoffice.xlsx", "libreoffice.ods"}) {
    INFO(name);
    std::filesystem::copy(FLIPBOOK_SOURCE_DIR "/tests/formats/packing/workbooks/" + name, scratch.path(name));
    CHECK(scratch.run("flipbook score --no-header --columns date,black,white,recorded " + name).out ==
          "2026-12-05\tAsh, Jr\t白川\t64-0\n2026-12-05\tElm\tElm\t10-54\n");
    CHECK(has(scratch.run("flipbook check " + name).out, name + "[Round 1]:E3: error"));
    CHECK(has(scratch.run("head -c 900 " + name + " >cut.xlsx; flipbook check cut.xlsx").err, "cut.xlsx"));
  }
}
