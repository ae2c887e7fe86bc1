// astcenc is compiled with this header in front. C libraries disagree about the last bit of these functions, which
// changed a block now and then between Windows and Linux. Rounding the double result gives the same float everywhere.
#pragma once

#include <cmath>

#define sinf(x) static_cast<float>(std::sin(static_cast<double>(x)))
#define cosf(x) static_cast<float>(std::cos(static_cast<double>(x)))
#define logf(x) static_cast<float>(std::log(static_cast<double>(x)))
