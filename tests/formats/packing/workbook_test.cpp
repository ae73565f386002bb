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

TEST_CASE("an .xlsx is read by its relationships, whatever its parts and prefixes are called", "[workbook]") {
  SKIP_UNLESS(has_program("zip"), "zip");
  const Scratch scratch;
  scratch.out("mkdir -p _rels Book/_rels data");
  const auto link = [](const std::string& id, const std::string& kind, const std::string& target) {
    return "<Relationship Id='" + id + "' Type='http://x/" + kind + "' Target='" + target + "'/>";
  };
  const auto text = [](const std::string& value) {
    return "<x:c t='inlineStr'><x:is><x:t>" + value + "</x:t></x:is></x:c>";
  };
  scratch.write("_rels/.rels", "<Relationships>" + link("a", "officeDocument", "/book/main.xml") + "</Relationships>");
  scratch.write("Book/_rels/main.xml.rels", "<Relationships>" + link("t", "worksheet", "../data/tab%201.xml") +
                                                link("s", "styles", "looks.xml") + "</Relationships>");
  scratch.write(
      "Book/main.xml",
      "<x:workbook><x:sheets><x:sheet name='2nd round' q:id='t'/><x:sheet name='Old' state='hidden' q:id='t'/>"
      "</x:sheets></x:workbook>");
  scratch.write("Book/looks.xml",
                "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='[Red][h]:mm'/></numFmts>"
                "<cellXfs><xf numFmtId='0'/><xf numFmtId='164'/></cellXfs></styleSheet>");
  scratch.write("data/tab 1.xml", "<x:worksheet><x:sheetData><x:row>" + text("Black") + text("White") + text("Result") +
                                      "</x:row><x:row>" + text("Ash_x000D_\nAnn") + text("Elm_x005F_x0041_") +
                                      "<x:c s='1'><x:v>1.4375</x:v></x:c></x:row></x:sheetData></x:worksheet>");
  const Ran ran = scratch.run(
      "zip -qr book _rels Book data; cat book.zip | flipbook score --no-header --columns round,black,white,recorded");
  CHECK(ran.out == "2\tAsh Ann\tElm_x0041_\t34-30\n");
  CHECK(has(ran.err, "<stdin>[Old]: the tab is hidden"));
}

TEST_CASE("a text box is no part of an .ods cell, and a hidden tab is skipped", "[workbook]") {
  SKIP_UNLESS(has_program("zip"), "zip");
  const Scratch scratch;
  const auto cell = [](const std::string& value) { return "<t:table-cell><p>" + value + "</p></t:table-cell>"; };
  const std::string rows =
      "<t:table-row>" + cell("Black") + cell("White") + cell("Result") + "</t:table-row><t:table-row>" +
      "<t:table-cell><p>Ash</p><d:frame><d:text-box><p>Look</p></d:text-box></d:frame></t:table-cell>" + cell("Elm") +
      "<t:table-cell o:time-value='PT34H30M00S'><p>10:30</p></t:table-cell></t:table-row>";
  scratch.write("mimetype", "application/vnd.oasis.opendocument.spreadsheet");
  scratch.write("content.xml",
                "<o:document-content><o:automatic-styles><style name='h'><table-properties t:display='false'/></style>"
                "</o:automatic-styles><o:body><o:spreadsheet><t:table t:name='A'>" +
                    rows + "</t:table><t:table t:name='B' t:style-name='h'>" + rows +
                    "</t:table></o:spreadsheet></o:body></o:document-content>");
  const Ran ran =
      scratch.run("zip -q0 book mimetype content.xml; flipbook score book.zip --no-header --columns black,recorded");
  CHECK(ran.out == "Ash\t34-30\n");
  CHECK(has(ran.err, "[B]: the tab is hidden"));
}

TEST_CASE("a long workbook is read in pieces, whatever stands where they end", "[workbook]") {
  SKIP_UNLESS(has_program("zip"), "zip");
  const Scratch scratch;
  const auto row = [](const std::string& black, const std::string& white, const std::string& result) {
    std::string text = "<t:table-row>";
    for (const std::string& value : {black, white, result}) text += "<t:table-cell><p>" + value + "</p></t:table-cell>";
    return text + "</t:table-row>";
  };
  std::string tables;
  std::string expected;
  for (const std::string tab : {"A", "h", "C"}) {
    tables += "<t:table t:name='" + tab + "' t:style-name='" + tab + "'>" + row("Black", "White", "Result");
    for (int game = 0; game < 3000; ++game) {
      if (game == 1000) tables += "<t:table-row-group>";
      if (game == 2000) tables += "</t:table-row-group>";
      tables += row("Ash" + std::to_string(game), tab, "40-24");
      if (tab == "C" && game % 2 == 0) tables += "<!-- </t:table-row> -->";
      if (tab != "h") expected += "book.ods[" + tab + "]\tAsh" + std::to_string(game) + '\n';
    }
    tables += "</t:table>";
  }
  const std::string start =
      "<o:document-content><o:automatic-styles><style name='h'><table-properties t:display='false'/></style>"
      "</o:automatic-styles><o:body><o:spreadsheet>";
  const std::string score = "zip -q book.ods content.xml; flipbook score --no-header --columns source,black book.ods";
  scratch.write("content.xml", start + tables + "</o:spreadsheet></o:body></o:document-content>");
  CHECK(scratch.run(score).out == expected);
  scratch.write("content.xml", start + tables);
  CHECK(has(scratch.run(score).err, "XML is damaged"));
}
