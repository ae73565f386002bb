# A script for the target `page`, which passes its variables: fills the slots of page/page.html.

cmake_minimum_required(VERSION 3.22)
include(${SOURCE}/cmake/pages.cmake)
set(viewer ${SOURCE}/formats/diagrams/viewer)
set(own ${SOURCE}/cli/web/page)

flipbook_join(game_view ${viewer} game_view.html)
flipbook_join(shared_style ${viewer} viewer.css)
flipbook_join(own_style ${own} page.css)
flipbook_join(shared_script ${viewer} dom.js playback.js board.js game_view.js search.js)
flipbook_join(own_script ${own} engine.js store.js typed_files.js desk.js reports.js questions.js migration.js games.js
              check.js pictures.js files.js pairings.js doubts.js sheets.js standings.js saving.js page.js)
flipbook_join(worker ${own} rehearsal.js worker.js)
file(READ ${BUILD}/engine.js engine)
execute_process(COMMAND gzip -9 --stdout --no-name ${BUILD}/engine.wasm COMMAND base64 --wrap=0 OUTPUT_VARIABLE code
                COMMAND_ERROR_IS_FATAL ANY)
file(READ ${NOTICES} licences)
string(REPLACE "&" "&amp;" licences "${licences}")
string(REPLACE "<" "&lt;" licences "${licences}")

file(READ ${own}/page.html page)
foreach(slot game_view shared_style own_style shared_script own_script worker licences engine code)
  string(REPLACE "{{${slot}}}" "${${slot}}" page "${page}")
endforeach()
file(WRITE ${BUILD}/flipbook.html "${page}")
