#pragma once

#define FLIPBOOK_VERSION "0.1.0"
