#pragma once

#include "comparison/comparison.h"

#include <QWidget>

class QGridLayout;

namespace trainyard {

// One row of a comparison of language models, in full: the prompt, and the answers side by side.
class AnswerPane : public QWidget {
    Q_OBJECT

public:
    AnswerPane();

    void present(const Comparison& comparison, const Strings& columns, const api::ComparedRow& row);

private:
    void addText(const QString& title, const QString& text);

    QGridLayout* m_grid;
};

} // namespace trainyard
