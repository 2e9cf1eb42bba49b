#include "support/workbench.h"

#include "editor/folded_form.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDropEvent>
#include <QSettings>
#include <QTabWidget>

namespace trainyard {

namespace {

// Opens the section of the inspector that hides the field.
void unfold(const QWidget& window, const QString& name)
{
    for (auto* form : window.findChildren<FoldedForm*>()) {
        for (const QWidget* field : form->findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(field);
            if (!form->isVisible() || (field->objectName() != name && field->accessibleName() != name &&
                                       (!button || button->text() != name)))
                continue;
            while (field->parentWidget() != form)
                field = field->parentWidget();
            form->reveal(field);
        }
    }
}

} // namespace

Workbench::Workbench(const std::string& pipeline)
{
    qputenv("XDG_DATA_HOME", box.path("user data").c_str());
    QApplication::setOrganizationName("trainyard");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, box.path("user settings").c_str());
    restart();
    if (!pipeline.empty()) {
        box.write("pipeline.yaml", pipeline);
        open();
    }
}

void Workbench::restart()
{
    m_window.reset();
    m_window = std::make_unique<MainWindow>(Workspace::locate(box.workspace));
    m_window->show();
    m_window->activateWindow();
    if (!QTest::qWaitForWindowActive(m_window.get()))
        qFatal("The window did not become active.");
}

void Workbench::open()
{
    m_window->openFile(box.path("pipeline.yaml").c_str());
    QApplication::processEvents();
}

QWidget* Workbench::find(const QString& name) const
{
    for (auto* widget : m_window->findChildren<QWidget*>()) {
        const auto* button = qobject_cast<QAbstractButton*>(widget);
        if (widget->isVisible() && (widget->accessibleName() == name || (button && button->text() == name)))
            return widget;
    }
    return nullptr;
}

QWidget& Workbench::await(const QString& name) const
{
    if (!eventually([&] {
            if (!find(name))
                unfold(*m_window, name);
            return find(name) && find(name)->isEnabled();
        }))
        qFatal("The window has no usable '%s'.", qPrintable(name));
    return *find(name);
}

Strings Workbench::listed(const QTreeWidget& list) const
{
    Strings texts;
    for (int row = 0; row < list.topLevelItemCount(); ++row)
        texts.push_back(list.topLevelItem(row)->text(0).toStdString());
    return texts;
}

QPoint Workbench::at(QPointF scenePoint) const
{
    return canvas().viewport()->mapTo(m_window.get(), canvas().mapFromScene(scenePoint));
}

void Workbench::click(QPoint point, Qt::KeyboardModifiers modifiers) const
{
    QTest::mouseClick(m_window->windowHandle(), Qt::LeftButton, modifiers, point);
}

void Workbench::click(const QString& name) const
{
    await(name);
    QApplication::processEvents();
    // Those events may have replaced it.
    QWidget& widget = await(name);
    // A change of size climbs one layout in each round, and the widget has its place only after the last.
    for (const QWidget* level = &widget; level; level = level->parentWidget())
        QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    if (page().current() && tab().inspector().isAncestorOf(&widget))
        tab().inspector().ensureWidgetVisible(&widget);
    QTest::mouseClick(widget.window()->windowHandle(), Qt::LeftButton, {},
                      widget.mapTo(widget.window(), widget.rect().center()));
}

void Workbench::openRunTab(const QString& title) const
{
    const QTabBar& tabs = *get<QTabWidget>("Views of the run").tabBar();
    for (int tab = 0; tab < tabs.count(); ++tab) {
        if (tabs.tabText(tab) == title)
            click(tabs.mapTo(m_window.get(), tabs.tabRect(tab).center()));
    }
}

void Workbench::doubleClick(QPoint point) const
{
    QTest::mouseDClick(m_window->windowHandle(), Qt::LeftButton, {}, point);
}

void Workbench::pull(QPoint from, QPoint to, Qt::MouseButton button) const
{
    QTest::mousePress(m_window->windowHandle(), button, {}, from);
    for (int part = 1; part <= 4; ++part)
        QTest::mouseMove(m_window->windowHandle(), from + (to - from) * part / 4);
}

void Workbench::release(QPoint at, Qt::MouseButton button) const
{
    QTest::mouseRelease(m_window->windowHandle(), button, {}, at);
}

void Workbench::drag(QPoint from, QPoint to) const
{
    pull(from, to);
    release(to);
}

namespace {

// Where a window system would send the keys.
QWindow* keyWindow(const QWidget& main)
{
    QApplication::processEvents();
    QWidget* front = QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                       : QApplication::activeModalWidget();
    // Without a window manager, nothing hands the focus back when a popup closes.
    if (!front && !main.isActiveWindow()) {
        main.windowHandle()->requestActivate();
        QApplication::processEvents();
    }
    return (front ? front : &main)->windowHandle();
}

} // namespace

void Workbench::type(const std::string& text) const
{
    for (const QChar character : qs(text)) {
        const auto key =
            character == '\n' ? Qt::Key_Return : static_cast<Qt::Key>(character.toUpper().unicode());
        QTest::sendKeyEvent(QTest::Click, keyWindow(*m_window), key,
                            character == '\n' ? QString("\r") : QString(character), {});
    }
}

void Workbench::press(const char* keys) const
{
    const QKeyCombination combination = QKeySequence(keys)[0];
    QTest::keyClick(keyWindow(*m_window), combination.key(), combination.keyboardModifiers());
}

void Workbench::fillIn(const QString& field, const std::string& text) const
{
    keyWindow(*m_window);
    click(field);
    press("Ctrl+A");
    press("Backspace");
    type(text);
    press("Tab");
}

void Workbench::drop(const QMimeData& data, QPoint point) const
{
    QDragEnterEvent entering(point, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QDropEvent dropping(point, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(m_window->windowHandle(), &entering);
    QApplication::sendEvent(m_window->windowHandle(), &dropping);
}

bool Workbench::shows(const std::string& step, const QString& word) const
{
    return eventually([&] { return graph().node(step) && graph().node(step)->status().look.word == word; });
}

} // namespace trainyard
