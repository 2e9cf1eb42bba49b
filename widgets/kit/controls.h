#pragma once

#include "kit/text.h"
#include "kit/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QToolButton>
#include <QTreeWidget>

// The small parts that every page is built from. A `role` picks a look in resources/window.qss.
namespace trainyard {

// Never rich text, so that a user's words stay as they are.
QLabel* makeLabel(const QString& text = {}, const char* role = nullptr);
QLabel* makeParagraph(const QString& text = {}, const char* role = nullptr);
QPushButton* makeButton(const QString& text, const std::function<void()>& clicked,
                        const char* role = nullptr);
QToolButton* makeIconButton(const QString& icon, const QString& name,
                            const std::function<void()>& clicked = {});
QToolButton* makeMenuButton(const QString& icon, const QString& name, QMenu* menu);
QLineEdit* makeSearchField(const QString& placeholder);
// Rows under column titles.
QTreeWidget* makeList(const QStringList& titles);
// Keeps its sizes between starts. The child at `growing` takes up new room.
QSplitter* makeSplitter(const QString& name, Qt::Orientation orientation, const QList<QWidget*>& children,
                        const QList<int>& sizes, int growing);

// A null widget is a stretch.
QWidget* makeRow(const QList<QWidget*>& children, int margin = 0, int spacing = Theme::kGap);
QWidget* makeColumn(const QList<QWidget*>& children, int margin = 0, int spacing = 0);
void fillWith(QWidget* parent, QWidget* content);

// A drop-down that a passing scroll wheel does not change.
class ComboBox : public QComboBox {
public:
    ComboBox();

protected:
    void wheelEvent(QWheelEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

struct Choice {
    QString text;
    std::function<void()> chosen;
};

// Says why there is nothing to see, and offers the way on.
class EmptyState : public QWidget {
public:
    EmptyState();
    void present(const QString& text, const Choice& choice = {});

private:
    QLabel* m_text = makeParagraph({}, "muted");
    std::function<void()> m_chosen;
    // It calls a copy, since the choice may well present another.
    QPushButton* m_button = makeButton({}, [this] { std::function(m_chosen).operator()(); });
};

// A message in place of a modal box. It floats over the foot of the widget whose layout it is put in, so that
// nothing moves when it comes or goes.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner();
    // For trouble, and for questions.
    void present(const QString& text, const QList<Choice>& choices = {});
    // For progress and success.
    void inform(const QString& text, const QList<Choice>& choices = {});
    QString text() const { return isHidden() ? QString() : m_text->text(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void display(const QString& text, const QList<Choice>& choices, bool isNews);
    void place();

    QLabel* m_icon = new QLabel;
    QLabel* m_text = makeParagraph();
    QHBoxLayout* m_choices = new QHBoxLayout;
};

} // namespace trainyard
