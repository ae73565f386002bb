#pragma once

// One function for each job of cli/web/page/protocol.js. Each adds its members to the answer.

#include "cli/web/engine/desk.h"

namespace flipbook::web {

/// Where a job leaves the files that it makes.
constexpr const char* output_directory = "/out/";

// folder_jobs.cpp
void answer_identify(Desk& desk, JsonObject& answer);
void answer_unpack(Desk& desk, JsonObject& answer);
void answer_pack(Desk& desk, JsonObject& answer);

// picture_job.cpp
void answer_picture(Desk& desk, JsonObject& answer);

// reading_jobs.cpp
void answer_check(Desk& desk, JsonObject& answer);
void answer_list(Desk& desk, JsonObject& answer);
void answer_game(Desk& desk, JsonObject& answer);
void answer_sheet(Desk& desk, JsonObject& answer);
void answer_pairings(Desk& desk, JsonObject& answer);

// writing_jobs.cpp
void answer_formats(Desk& desk, JsonObject& answer);
void answer_standings(Desk& desk, JsonObject& answer);
void answer_bulletin(Desk& desk, JsonObject& answer);
void answer_save(Desk& desk, JsonObject& answer);
void answer_publish(Desk& desk, JsonObject& answer);

}  // namespace flipbook::web
