#pragma once

#include "core/unicode.h"
