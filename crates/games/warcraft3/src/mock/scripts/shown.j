// What is put before the eye and the ear.

function MusterByte takes real percent returns integer
    return R2I(percent * 2.55 + 0.5)
endfunction

function DisplayTimedTextToForce takes force to, real seconds, string text returns nothing
    if IsPlayerInForce(GetLocalPlayer(), to) then
        call DisplayTimedTextToPlayer(GetLocalPlayer(), 0, 0, seconds, text)
    endif
endfunction

function DisplayTextToForce takes force to, string text returns nothing
    call DisplayTimedTextToForce(to, 0, text)
endfunction

function ClearTextMessagesBJ takes force of returns nothing
    if IsPlayerInForce(GetLocalPlayer(), of) then
        call ClearTextMessages()
    endif
endfunction

function PingMinimapLocForForceEx takes force to, location at, real seconds, integer style, real red, real green, real blue returns nothing
    if IsPlayerInForce(GetLocalPlayer(), to) then
        call PingMinimap(GetLocationX(at), GetLocationY(at), seconds)
    endif
endfunction

function SelectUnitSingle takes unit u returns nothing
    call ClearSelection()
    call SelectUnit(u, true)
endfunction

function SelectUnitForPlayerSingle takes unit u, player p returns nothing
    if GetLocalPlayer() == p then
        call SelectUnitSingle(u)
    endif
endfunction

function SetCameraFieldForPlayer takes player p, camerafield field, real value, real seconds returns nothing
    if GetLocalPlayer() == p then
        call SetCameraField(field, value, seconds)
    endif
endfunction

function SetCameraTargetControllerNoZForPlayer takes player p, unit u, real x, real y, boolean turns returns nothing
    if GetLocalPlayer() == p then
        call SetCameraTargetController(u, x, y, turns)
    endif
endfunction

function PanCameraToTimedLocForPlayer takes player p, location at, real seconds returns nothing
    if GetLocalPlayer() == p then
        call PanCameraToTimed(GetLocationX(at), GetLocationY(at), seconds)
    endif
endfunction

function PanCameraToTimedLocWithZForPlayer takes player p, location at, real height, real seconds returns nothing
    call PanCameraToTimedLocForPlayer(p, at, seconds)
endfunction

function ResetToGameCameraForPlayer takes player p, real seconds returns nothing
    if GetLocalPlayer() == p then
        call ResetToGameCamera(seconds)
    endif
endfunction

function CameraSetEQNoiseForPlayer takes player p, real strength returns nothing
    if GetLocalPlayer() == p then
        call CameraSetTargetNoise(strength, strength)
    endif
endfunction

function CameraClearNoiseForPlayer takes player p returns nothing
    call CameraSetEQNoiseForPlayer(p, 0)
endfunction

function CinematicFadeBJ takes integer how, real seconds, string texture, real red, real green, real blue, real clearness returns nothing
    local integer opacity = MusterByte(100 - clearness)
    call SetCineFilterTexture(texture)
    call SetCineFilterDuration(seconds)
    if how == 1 then
        call SetCineFilterStartColor(MusterByte(red), MusterByte(green), MusterByte(blue), 0)
        call SetCineFilterEndColor(MusterByte(red), MusterByte(green), MusterByte(blue), opacity)
    else
        // Of a fade out and in again, only the second half is shown.
        call SetCineFilterStartColor(MusterByte(red), MusterByte(green), MusterByte(blue), opacity)
        call SetCineFilterEndColor(MusterByte(red), MusterByte(green), MusterByte(blue), 0)
    endif
    call DisplayCineFilter(true)
endfunction

function SetUnitScalePercent takes unit u, real x, real y, real z returns nothing
    call SetUnitScale(u, x / 100, y / 100, z / 100)
endfunction

function SetUnitVertexColorBJ takes unit u, real red, real green, real blue, real clearness returns nothing
    call SetUnitVertexColor(u, MusterByte(red), MusterByte(green), MusterByte(blue), MusterByte(100 - clearness))
endfunction

function AddSpecialEffectLocBJ takes location at, string model returns effect
    set bj_lastCreatedEffect = AddSpecialEffectLoc(model, at)
    return bj_lastCreatedEffect
endfunction

function AddSpecialEffectTargetUnitBJ takes string place, widget on, string model returns effect
    set bj_lastCreatedEffect = AddSpecialEffectTarget(model, on, place)
    return bj_lastCreatedEffect
endfunction

function CreateTextTagLocBJ takes string text, location at, real height, real size, real red, real green, real blue, real clearness returns texttag
    local texttag tag = CreateTextTag()
    call SetTextTagText(tag, text, size * 0.0023)
    call SetTextTagPos(tag, GetLocationX(at), GetLocationY(at), height)
    call SetTextTagColor(tag, MusterByte(red), MusterByte(green), MusterByte(blue), MusterByte(100 - clearness))
    set bj_lastCreatedTextTag = tag
    return tag
endfunction

function CreateTextTagUnitBJ takes string text, unit over, real height, real size, real red, real green, real blue, real clearness returns texttag
    call SetTextTagPosUnit(CreateTextTagLocBJ(text, GetUnitLoc(over), 0, size, red, green, blue, clearness), over, height)
    return bj_lastCreatedTextTag
endfunction

function SetTextTagPermanentBJ takes texttag tag, boolean on returns nothing
    call SetTextTagPermanent(tag, on)
endfunction

function SetTextTagLifespanBJ takes texttag tag, real seconds returns nothing
    call SetTextTagLifespan(tag, seconds)
endfunction

function DialogDisplayBJ takes boolean on, dialog d, player p returns nothing
    call DialogDisplay(p, d, on)
endfunction

function DialogAddButtonBJ takes dialog d, string label returns button
    set bj_lastCreatedButton = DialogAddButton(d, label, 0)
    return bj_lastCreatedButton
endfunction

function CreateTimerDialogBJ takes timer t, string title returns timerdialog
    set bj_lastCreatedTimerDialog = CreateTimerDialog(t)
    call TimerDialogDisplay(bj_lastCreatedTimerDialog, true)
    call TimerDialogSetTitle(bj_lastCreatedTimerDialog, title)
    return bj_lastCreatedTimerDialog
endfunction

// Sorts 0 and 1 are required, and 0 and 2 are known from the start.
function CreateQuestBJ takes integer sort, string title, string description, string icon returns quest
    local quest made = CreateQuest()
    call QuestSetRequired(made, sort < 2)
    call QuestSetDiscovered(made, sort == 0 or sort == 2)
    call QuestSetDescription(made, description)
    call QuestSetTitle(made, title)
    set bj_lastCreatedQuest = made
    return made
endfunction

// Rows and columns count from 1, and 0 is all of them.
function MultiboardSetItemValueBJ takes multiboard board, integer column, integer row, string text returns nothing
    local integer each = 0
    if row > 0 and column > 0 then
        call MultiboardSetItemValue(MultiboardGetItem(board, row - 1, column - 1), text)
        return
    endif
    loop
        set each = each + 1
        if row == 0 then
            exitwhen each > MultiboardGetRowCount(board)
            call MultiboardSetItemValueBJ(board, column, each, text)
        else
            exitwhen each > MultiboardGetColumnCount(board)
            call MultiboardSetItemValueBJ(board, each, row, text)
        endif
    endloop
endfunction

function PlaySoundBJ takes sound s returns nothing
    call StartSound(s)
    set bj_lastPlayedSound = s
endfunction

function PlaySoundOnUnitBJ takes sound s, real volume, unit u returns nothing
    call AttachSoundToUnit(s, u)
    call PlaySoundBJ(s)
endfunction

function GetLastPlayedSound takes nothing returns sound
    return bj_lastPlayedSound
endfunction

function StopSoundBJ takes sound s, boolean fades returns nothing
    call StopSound(s, false, fades)
endfunction

function SetSoundPositionLocBJ takes sound s, location at, real z returns nothing
    call SetSoundPosition(s, GetLocationX(at), GetLocationY(at), z)
endfunction

function WaitForSoundBJ takes sound s, real early returns nothing
    call TriggerWaitForSound(s, early)
endfunction

function SetMusicVolumeBJ takes real percent returns nothing
    call SetMusicVolume(MusterByte(percent) / 2)
endfunction
