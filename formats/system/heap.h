#pragma once

namespace flipbook {

/// For a program's start. A job that holds its games spends a third of its time on getting small pages, so the heap
/// asks for large ones once it outgrows a small job's needs. It is only advice, and never fails.
void prefer_large_pages_for_heap();

}  // namespace flipbook
