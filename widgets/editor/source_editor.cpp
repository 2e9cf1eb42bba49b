#include "editor/source_editor.h"

#include <algorithm>

namespace trainyard {
namespace {

constexpr int kShadeMarker = 0;
constexpr int kErrorMarker = 1;
constexpr int kErrorStyle = 100; // beyond those of the lexers

} // namespace

SourceEditor::SourceEditor(Language language) : CodeEditor(language)
{
    for (const int marker : {kShadeMarker, kErrorMarker})
        markerDefine(Background, marker);
    setMarginMarkerMask(1, 0);
    setAnnotationDisplay(AnnotationIndented);
    connect(this, &CodeEditor::editingFinished, this, &SourceEditor::commit);
    connect(&Theme::instance(), &Theme::changed, this, &SourceEditor::colourMarks);
    colourMarks();
}

void SourceEditor::colourMarks()
{
    setMarkerBackgroundColor(Theme::tint(Tone::Accent, 36), kShadeMarker);
    setMarkerBackgroundColor(Theme::tint(Tone::Bad, 48), kErrorMarker);
    SendScintilla(SCI_STYLESETFORE, kErrorStyle, Theme::colours().bad);
    SendScintilla(SCI_STYLESETBACK, kErrorStyle, Theme::colours().raised);
}

void SourceEditor::shadeLines(int first, int last)
{
    markerDeleteAll(kShadeMarker);
    for (int line = first; line > 0 && line <= last; ++line)
        markerAdd(line - 1, kShadeMarker);
}

void SourceEditor::showError(int line, const QString& message)
{
    constexpr qsizetype kColumns = 44;
    // Clearing visits every line.
    if (std::exchange(m_showsError, line > 0)) {
        markerDeleteAll(kErrorMarker);
        SendScintilla(SCI_ANNOTATIONCLEARALL);
    }
    if (line <= 0)
        return;
    // Scintilla does not wrap an annotation.
    QString wrapped;
    for (const QString& word : message.split(' ')) {
        const bool fits = wrapped.size() - wrapped.lastIndexOf('\n') + word.size() <= kColumns;
        wrapped += (wrapped.isEmpty() ? "" : fits ? " " : "\n") + word;
    }
    const int index = std::min(line, lines()) - 1;
    markerAdd(index, kErrorMarker);
    annotate(index, wrapped, kErrorStyle);
}

std::string SourceEditor::bytes() const
{
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
            static_cast<std::size_t>(length())};
}

void SourceEditor::showBytes(std::string_view wanted)
{
    const std::string shown = bytes();
    if (shown == wanted)
        return;
    setEolMode(wanted.find("\r\n") == std::string_view::npos ? EolUnix : EolWindows);
    const auto start = std::ranges::mismatch(shown, wanted).in1 - shown.begin();
    const auto [oldEnd, newEnd] =
        std::mismatch(shown.rbegin(), shown.rend() - start, wanted.rbegin(), wanted.rend() - start);
    const std::string added(wanted.begin() + start, newEnd.base());
    const bool readOnly = isReadOnly();
    setReadOnly(false);
    SendScintilla(SCI_SETTARGETRANGE, static_cast<unsigned long>(start), shown.rend() - oldEnd);
    SendScintilla(SCI_REPLACETARGET, added.size(), added.c_str());
    setReadOnly(readOnly);
}

} // namespace trainyard
