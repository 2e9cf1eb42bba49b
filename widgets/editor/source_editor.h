#pragma once

#include "kit/code_editor.h"
#include "kit/theme.h"

namespace trainyard {

// A code editor for a text that is kept elsewhere: in the pipeline, or in a file.
class SourceEditor : public CodeEditor {
    Q_OBJECT

public:
    explicit SourceEditor(Language language);

    // Stores what has been typed.
    virtual void commit() = 0;
    // Lines count from 1, and 0 clears the mark.
    void shadeLines(int first, int last);
    void showError(int line, const QString& message);

protected:
    // As they are, so that a text that is not UTF-8 comes to no harm.
    std::string bytes() const;
    // Replaces only what differs, so the cursor and the view stay.
    void showBytes(std::string_view wanted);

private:
    void colourMarks();

    bool m_showsError = false;
};

} // namespace trainyard
