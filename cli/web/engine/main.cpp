// The engine's one door, which cli/web/page/worker.js calls.

#include <emscripten.h>

#include <map>

#include "cli/web/engine/jobs.h"
#include "cli/web/engine/parsed_ahead.h"

namespace flipbook::web {
namespace {

JsonObject answer_to(std::string_view request) {
  static const std::map<std::string_view, void (*)(Desk&, JsonObject&)> jobs{
      {"identify", answer_identify},   {"unpack", answer_unpack},     {"pack", answer_pack},
      {"check", answer_check},         {"list", answer_list},         {"game", answer_game},
      {"sheet", answer_sheet},         {"pairings", answer_pairings}, {"formats", answer_formats},
      {"standings", answer_standings}, {"bulletin", answer_bulletin}, {"save", answer_save},
      {"publish", answer_publish},     {"picture", answer_picture}};
  Request parsed = parse_request(request);
  const ParsedAheadScope scope(parsed);
  Desk desk(std::move(parsed));
  JsonObject answer;
  const auto fail = [&](std::string reason) {
    desk.add_message({.is_failure = true, .text = std::move(reason)});
    answer = JsonObject();
  };
  try {
    desk.take_rulings();
    jobs.at(desk.request().job)(desk, answer);
  } catch (const std::bad_alloc&) {
    fail("out of memory");
  } catch (const std::exception& error) {
    fail(error.what());
  }
  desk.add_reports(answer);
  return answer;
}

Buffer& last_answer() {
  static Buffer answer;
  return answer;
}

}  // namespace
}  // namespace flipbook::web

/// Both are JSON. The answer lasts until the next call.
extern "C" EMSCRIPTEN_KEEPALIVE const char* flipbook_answer(const char* request) {
  flipbook::Buffer& answer = flipbook::web::last_answer() = {};
  flipbook::web::answer_to(request).write(answer);
  return answer.data();
}

extern "C" EMSCRIPTEN_KEEPALIVE std::size_t flipbook_answer_size() { return flipbook::web::last_answer().size(); }
