<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>StudentLens</name>
    <message>
      <source>A blend did best on this log, so the predictions are {share:.0%} the neural network (AKT) and {rest:.0%} a simple logistic model.</source>
      <translation>两种模型混合的效果最好，因此预测中神经网络（AKT）占 {share:.0%}，简单的逻辑回归模型占 {rest:.0%}。</translation>
    </message>
    <message>
      <source>A table of {students:,} students by {columns:,} concepts or questions is too large to show. Group the questions into fewer concepts, or load fewer students.</source>
      <translation>{students:,} 名学生 × {columns:,} 个知识点或题目的表格太大，无法显示。请把题目归入更少的知识点，或减少学生人数。</translation>
    </message>
    <message>
      <source>Checked on {answers:,} answers from {students:,} {students:student|students} kept out of training, the model foresaw right or wrong {accuracy:.1%} of the time. Going by each question's average alone gives {baseline:.1%}.</source>
      <translation>用未参与训练的 {students:,} 名学生的 {answers:,} 次作答检验，模型预判对错的准确率为 {accuracy:.1%}；只看每道题的平均正确率则为 {baseline:.1%}。</translation>
    </message>
    <message>
      <source>Choose either one column of results, or a column for each question.</source>
      <translation>请只选一种：一列作答结果，或每题一列。</translation>
    </message>
    <message>
      <source>Columns not read as questions: {columns}.</source>
      <translation>未当作题目读取的列：{columns}。</translation>
    </message>
    <message>
      <source>Each student's answers were put in order by “{column}”.</source>
      <translation>已按“{column}”排定每位学生的答题顺序。</translation>
    </message>
    <message>
      <source>Estimating mastery</source>
      <translation>正在估计掌握度</translation>
    </message>
    <message>
      <source>Every answer in this log is right, so there is nothing to learn from. Check which column holds the results, or raise the pass mark.</source>
      <translation>所有作答都是答对，模型无从学习。请检查结果列是否选对，或提高算作答对的得分比例。</translation>
    </message>
    <message>
      <source>Every answer in this log is wrong, so there is nothing to learn from. Check which column holds the results, or lower the pass mark.</source>
      <translation>所有作答都是答错，模型无从学习。请检查结果列是否选对，或降低算作答对的得分比例。</translation>
    </message>
    <message>
      <source>Every marked result is the same. If only the wrong answers were marked, or only the right ones, fill in the others and add the sheet again.</source>
      <translation>所有已批改的结果都相同。如果只标了错题或只标了对题，请补全其余的，再重新添加这张表。</translation>
    </message>
    <message>
      <source>Every result is 1 or 0, so 1 counts as right whatever the full marks.</source>
      <translation>结果全是 1 或 0，因此不论满分多少，1 都算答对。</translation>
    </message>
    <message>
      <source>It holds the very same results as {original}, so they count twice. If it is a copy, leave it out.</source>
      <translation>它的成绩与{original}完全相同，会被计算两次。如果是副本，请不要添加。</translation>
    </message>
    <message>
      <source>It is hidden or holds no answers, and was skipped.</source>
      <translation>已隐藏或没有答题记录，已跳过。</translation>
    </message>
    <message>
      <source>Most questions stand beside several concepts: {questions}. If each quiz has its own question 1, choose the column that names the quiz (--quiz on the command line).</source>
      <translation>多数题目对应了好几个知识点：{questions}。如果每次测验都有自己的第 1 题，请选择表示测验名称的列（命令行用 --quiz）。</translation>
    </message>
    <message>
      <source>Neither the log nor the model has a question “{question}”. Choose another.</source>
      <translation>答题记录和模型中都没有题目“{question}”，请另选一题。</translation>
    </message>
    <message>
      <source>No column is headed “{name}”. Give its heading as the file spells it, or its letter.</source>
      <translation>没有标题为“{name}”的列。请按文件中的写法给出标题，或给出列字母。</translation>
    </message>
    <message>
      <source>No column of questions or concepts was found, such as 题号, 知识点, question or concept. Choose one.</source>
      <translation>未找到题目列或知识点列（如“题号”“知识点”）。请指定一列。</translation>
    </message>
    <message>
      <source>No column of results was found, such as 是否正确, 得分, correct or score, nor a column for each question. Choose one.</source>
      <translation>未找到作答结果列（如“是否正确”“得分”），也未找到每题一列的成绩。请指定。</translation>
    </message>
    <message>
      <source>No column of students was found, such as 学号 or student. Choose one.</source>
      <translation>未找到学生列（如“学号”）。请指定一列。</translation>
    </message>
    <message>
      <source>No concepts were found. To see mastery by concept, add a 知识点 (concept) column or row, or a table of questions and their concepts.</source>
      <translation>未找到知识点。如需按知识点查看掌握度，请添加“知识点”列或行，或另加一张题目与知识点对照表。</translation>
    </message>
    <message>
      <source>No log was given. Name at least one file.</source>
      <translation>没有给出答题记录。请至少指定一个文件。</translation>
    </message>
    <message>
      <source>On this log a simple logistic model predicts about as well as the neural network (AKT), or better.</source>
      <translation>在这份答题记录上，简单的逻辑回归模型与神经网络（AKT）效果相当，甚至更好。</translation>
    </message>
    <message>
      <source>Only one column each can be the student, question, result, full marks or answer key.</source>
      <translation>学生、题目、结果、满分和正确答案各只能有一列。</translation>
    </message>
    <message>
      <source>Predicting answers</source>
      <translation>正在预测作答结果</translation>
    </message>
    <message>
      <source>Preparing to train</source>
      <translation>正在准备训练</translation>
    </message>
    <message>
      <source>Putting the answers in order</source>
      <translation>正在排定答题顺序</translation>
    </message>
    <message>
      <source>Reading the answers in “{file}”</source>
      <translation>正在读取“{file}”中的答题记录</translation>
    </message>
    <message>
      <source>Rows of averages, totals or notes were skipped: {rows}.</source>
      <translation>已跳过平均分、合计或备注行：{rows}。</translation>
    </message>
    <message>
      <source>Several columns have the same heading, and count as attempts at one question: {questions}.</source>
      <translation>有几列标题相同，视为同一题的多次作答：{questions}。</translation>
    </message>
    <message>
      <source>Some marks are above the full marks and count as right. Check: {questions}.</source>
      <translation>有的得分高于满分，按答对计。请核对：{questions}。</translation>
    </message>
    <message>
      <source>Students' earlier answers say little about their later ones in this log, so differences between students may be chance. Check that the results and the order of the answers were read correctly.</source>
      <translation>在这份答题记录中，学生先前的作答难以说明之后的表现，学生之间的差异可能只是偶然。请检查作答结果和先后顺序是否读取正确。</translation>
    </message>
    <message>
      <source>The chosen answers were marked against the answer key.</source>
      <translation>已按正确答案批改所选的答案。</translation>
    </message>
    <message>
      <source>The full marks are not given, so they were judged from the highest marks: {marks}. If that is wrong, state the full marks, or add a 满分 (full marks) row or column.</source>
      <translation>表中没有满分，已按最高得分推定：{marks}。如不正确，请填写满分，或添加“满分”行或列。</translation>
    </message>
    <message>
      <source>The model has not seen {count:,} of the {total:,} {total:concept|concepts}, so its results for them are rough. Train again to learn them.</source>
      <translation>{total:,} 个知识点中有 {count:,} 个是模型没见过的，相关结果只是粗略估计。重新训练即可学到它们。</translation>
    </message>
    <message>
      <source>The model has not seen {count:,} of the {total:,} {total:question|questions}, and takes each new one to be of average difficulty. Train again to learn them.</source>
      <translation>{total:,} 道题中有 {count:,} 道是模型没见过的，暂按平均难度计算。重新训练即可学到它们。</translation>
    </message>
    <message>
      <source>The model was trained without concepts, so it ignores those in this log. Train again to use them.</source>
      <translation>模型训练时还没有知识点，因此不会使用这份答题记录中的知识点。请重新训练。</translation>
    </message>
    <message>
      <source>The model “{file}” could not be opened ({cause}). Check its name and folder.</source>
      <translation>无法打开模型“{file}”（{cause}）。请检查文件名和所在文件夹。</translation>
    </message>
    <message>
      <source>The neural network (AKT) did no better than a simple logistic model on this log, so the predictions come from the simple model.</source>
      <translation>在这份答题记录上，神经网络（AKT）并不比简单的逻辑回归模型更准，因此预测采用简单模型。</translation>
    </message>
    <message>
      <source>The same id stands beside different names, and counts as one student: {ids}.</source>
      <translation>同一学号对应不同姓名，已按同一学生处理：{ids}。</translation>
    </message>
    <message>
      <source>The validation log has no answers. Choose another, or leave it out.</source>
      <translation>用于验证的答题记录中没有作答。请另选一份，或不指定。</translation>
    </message>
    <message>
      <source>There are no student ids, so students are told apart by name, and take their ids from other sheets where those give one. Add a 学号 (student id) column to keep namesakes apart and to match the records.</source>
      <translation>表中没有学号，因此按姓名区分学生；其他表给出学号的，沿用该学号。请添加“学号”列，以区分同名学生并与记录对应。</translation>
    </message>
    <message>
      <source>These differ only in capitals, spaces or leading zeros, and are kept apart: {texts}. If they are the same, spell them alike in the files.</source>
      <translation>以下内容仅大小写、空格或开头的 0 不同，已分别处理：{texts}。如果是同一个，请在文件中统一写法。</translation>
    </message>
    <message>
      <source>These headings were read as students: {headings}.</source>
      <translation>以下列标题已当作学生：{headings}。</translation>
    </message>
    <message>
      <source>These questions had other concepts in an earlier sheet: {questions}. They count as the same questions. If this is a different quiz, import it as one.</source>
      <translation>以下题目在之前的工作表中属于别的知识点：{questions}。现按同一题处理。如果这是另一次测验，请作为新测验导入。</translation>
    </message>
    <message>
      <source>This model was made by a newer StudentLens. Update the program, or train again.</source>
      <translation>此模型由更新版本的学情镜生成。请升级程序，或重新训练。</translation>
    </message>
    <message>
      <source>Training needs at least {least_students} students and {least_answers} answers, and this log has {students:,} {students:student|students} and {answers:,} {answers:answer|answers}. Add more results, then train again.</source>
      <translation>训练至少需要 {least_students} 名学生、{least_answers} 次作答，目前只有 {students:,} 名学生、{answers:,} 次作答。请添加更多成绩后再训练。</translation>
    </message>
    <message>
      <source>Training network {number} of {networks}</source>
      <translation>正在训练第 {number} 个网络（共 {networks} 个）</translation>
    </message>
    <message>
      <source>With {students:,} students and {answers:,} answers, this log is too small to trust the results for any one student. Take them as hints, and train again when there are more answers.</source>
      <translation>目前只有 {students:,} 名学生、{answers:,} 次作答，数据太少，针对单个学生的结果不够可靠。请仅作参考，等作答增多后重新训练。</translation>
    </message>
    <message>
      <source>bottom quarter</source>
      <translation>后四分之一</translation>
    </message>
    <message>
      <source>can be read with the day or the month first, and the order of the answers depends on it. Choose the date order (--date-order on the command line).</source>
      <translation>既可能是日在前，也可能是月在前，且会影响答题顺序。请选择日期顺序（命令行用 --date-order）。</translation>
    </message>
    <message>
      <source>has no year, and the order of the answers depends on it. Add the years.</source>
      <translation>缺少年份，且会影响答题顺序。请补上年份。</translation>
    </message>
    <message>
      <source>is not a date or time like the others. Write it as 2025-09-08 08:05, check the date order, or leave the column out to keep the order of the rows.</source>
      <translation>不是与其他行一致的日期或时间。请写成 2025-09-08 08:05，或检查日期顺序；也可不使用此列，按行的先后排序。</translation>
    </message>
    <message>
      <source>is not a number of marks. Correct the cell, or leave the column out.</source>
      <translation>不是分数。请更正该单元格，或不使用此列。</translation>
    </message>
    <message>
      <source>is not a result. Accepted are 1 or 0, 对 or 错, √ or ×, true or false, yes or no, marks with their full marks, and blank for unanswered. Mark chosen options first, or add the answer key as a 正确答案 (correct answer) column or row.</source>
      <translation>不是作答结果。可用的写法有：1 或 0、对或错、√ 或 ×、true 或 false、是或否、得分（配合满分），空白表示未作答。如果填的是所选选项，请先批改，或添加“正确答案”列或行。</translation>
    </message>
    <message>
      <source>mastered concept</source>
      <translation>已掌握知识点</translation>
    </message>
    <message>
      <source>middle half</source>
      <translation>中间一半</translation>
    </message>
    <message>
      <source>quiz standing</source>
      <translation>测验表现</translation>
    </message>
    <message>
      <source>top quarter</source>
      <translation>前四分之一</translation>
    </message>
    <message>
      <source>weak concept</source>
      <translation>薄弱知识点</translation>
    </message>
    <message>
      <source>{count:,} blank or unmarked {count:result counts|results count} as unanswered, not as wrong.</source>
      <translation>{count:,} 个空白或未批改的结果按未作答处理，不算答错。</translation>
    </message>
    <message>
      <source>{count:,} {count:answer|answers} earned part of the marks. An answer counts as right with at least {share:g}% of its full marks.</source>
      <translation>{count:,} 次作答得了部分分。得分达到满分的 {share:g}% 即算答对。</translation>
    </message>
    <message>
      <source>{count:,} {count:question has|questions have} no concept: {questions}.</source>
      <translation>{count:,} 道题没有知识点：{questions}。</translation>
    </message>
    <message>
      <source>{count:,} {count:result is|results are} in more than one sheet, with the same student, question and time, and counted once.</source>
      <translation>{count:,} 条结果在多张工作表中重复（学生、题目和时间都相同），只计一次。</translation>
    </message>
    <message>
      <source>{count:,} {count:row has|rows have} no time, and {count:is|are} put after the same student's row above: {rows}.</source>
      <translation>{count:,} 行没有时间，已排在该学生的上一行之后：{rows}。</translation>
    </message>
    <message>
      <source>{count:,} {count:row has|rows have} results but no student, and {count:was|were} skipped: {rows}. Fill in the student to count them.</source>
      <translation>{count:,} 行有结果但没有学生，已跳过：{rows}。补上学生后才会计入。</translation>
    </message>
    <message>
      <source>{count:,} {count:student has|students have} several rows. Each row counts as another attempt.</source>
      <translation>{count:,} 名学生有多行，每行算作一次作答。</translation>
    </message>
    <message>
      <source>{count:,} {count:zero stands|zeros stand} beside a blank answer, or a note such as “absent”, and {count:counts|count} as unanswered.</source>
      <translation>有 {count:,} 个 0 分旁边是空白答案或“缺考”之类的说明，按未作答处理。</translation>
    </message>
    <message>
      <source>{place} has no marked answers under its headings. Check that it is the right sheet.</source>
      <translation>{place}的标题下没有已批改的答题记录。请确认选对了工作表。</translation>
    </message>
    <message>
      <source>{place} holds another table, with other questions, from row {row}. Put each table on a sheet of its own.</source>
      <translation>{place}从第 {row} 行起是另一张表，题目不同。请把每张表放在单独的工作表中。</translation>
    </message>
    <message>
      <source>{place}, row {row}, column “{column}”: “{value}” {problem}</source>
      <translation>{place}第 {row} 行“{column}”列：“{value}”{problem}</translation>
    </message>
    <message>
      <source>{place}: column “{column}” seems to hold mistakes or marks lost. Give the marks earned, or 1 for right and 0 for wrong.</source>
      <translation>{place}：“{column}”列似乎是错误数或扣分。请提供得分，或用 1 表示对、0 表示错。</translation>
    </message>
    <message>
      <source>{place}: {message}</source>
      <translation>{place}：{message}</translation>
    </message>
    <message>
      <source>{place}: {problem} The columns are: {headings}.</source>
      <translation>{place}：{problem}现有的列：{headings}。</translation>
    </message>
    <message>
      <source>{place}: “{name}” is in rows {first} and {second}, and may be two students. Add a 学号 (student id) column.</source>
      <translation>{place}：“{name}”出现在第 {first} 行和第 {second} 行，可能是两名学生。请添加“学号”列。</translation>
    </message>
    <message>
      <source>“{concept}” is read as one concept. If such cells are lists, choose to split them (--split-concepts on the command line).</source>
      <translation>“{concept}”被当作一个知识点。如果这类单元格列出了多个知识点，请选择拆分（命令行用 --split-concepts）。</translation>
    </message>
    <message>
      <source>“{file}” is not a StudentLens model, or is damaged. Use another copy, or train again.</source>
      <translation>“{file}”不是学情镜的模型文件，或已损坏。请换一份副本，或重新训练。</translation>
    </message>
    <message>
      <source>“{file}” lists questions and their concepts, but no student's answers. Give a file with a student column and results as well.</source>
      <translation>“{file}”只列出了题目和知识点，没有学生的答题记录。请同时提供含学生和作答结果的文件。</translation>
    </message>
  </context>
</TS>
