#pragma once

#include "tests/support/shell.h"

namespace flipbook::test {

/// `event` in it is a copy of the sample tournament.
class EventScratch : public Scratch {
 public:
  EventScratch() { out("cp -r samples/tournament event"); }

  /// Of the first open question with that code.
  std::string id_of(const std::string& code) const {
    const std::vector<std::string> ids =
        split(run("flipbook review event --columns code,id | grep '^" + code + "' | cut -f2").out);
    REQUIRE_FALSE(ids.empty());
    return ids[0];
  }
  void settle(const std::string& code, const std::string& answer) const {
    out("flipbook settle event " + id_of(code) + ' ' + answer);
  }
  /// Gives each question that blocks its first answer, and returns how many did.
  std::size_t settle_all() const {
    for (std::size_t count = 0;; ++count) {
      const Ran ran = run("flipbook review event --no-header --columns id,answers");
      if (ran.code != 1) return count;
      const std::vector<std::string> worst = split(split(ran.out)[0], '\t');
      out("flipbook settle event " + worst[0] + ' ' + split(worst[1], ';')[0]);
    }
  }
  bool can_draw() const { return run("flipbook show -m f5 -o probe.png").code == 0; }
};

}  // namespace flipbook::test
