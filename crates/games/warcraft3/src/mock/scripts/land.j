// Numbers, triggers, places and the land.

function DoNothing takes nothing returns nothing
endfunction

function GetBooleanAnd takes boolean a, boolean b returns boolean
    return a and b
endfunction

function GetBooleanOr takes boolean a, boolean b returns boolean
    return a or b
endfunction

function RMaxBJ takes real a, real b returns real
    if a > b then
        return a
    endif
    return b
endfunction

function SubStringBJ takes string text, integer first, integer last returns string
    return SubString(text, first - 1, last)
endfunction

function PolledWait takes real seconds returns nothing
    call TriggerSleepAction(seconds)
endfunction

function RandomDistReset takes nothing returns nothing
    set MusterLots = 0
endfunction

function RandomDistAddItem takes integer id, integer chance returns nothing
    set MusterLots = MusterLots + 1
    set MusterLotId[MusterLots] = id
    set MusterLotEnd[MusterLots] = MusterLotEnd[MusterLots - 1] + chance
endfunction

function RandomDistChoose takes nothing returns integer
    local integer drawn = GetRandomInt(1, MusterLotEnd[MusterLots])
    local integer lot = 1
    loop
        exitwhen lot > MusterLots
        if drawn <= MusterLotEnd[lot] then
            return MusterLotId[lot]
        endif
        set lot = lot + 1
    endloop
    return -1
endfunction

function ConditionalTriggerExecute takes trigger t returns nothing
    if TriggerEvaluate(t) then
        call TriggerExecute(t)
    endif
endfunction

function TriggerRegisterTimerEventPeriodic takes trigger t, real seconds returns event
    return TriggerRegisterTimerEvent(t, seconds, true)
endfunction

function TriggerRegisterTimerEventSingle takes trigger t, real seconds returns event
    return TriggerRegisterTimerEvent(t, seconds, false)
endfunction

function TriggerRegisterPlayerUnitEventSimple takes trigger t, player p, playerunitevent e returns event
    return TriggerRegisterPlayerUnitEvent(t, p, e, null)
endfunction

function TriggerRegisterAnyUnitEventBJ takes trigger t, playerunitevent e returns nothing
    local integer slot = bj_MAX_PLAYER_SLOTS
    loop
        set slot = slot - 1
        call TriggerRegisterPlayerUnitEvent(t, Player(slot), e, null)
        exitwhen slot == 0
    endloop
endfunction

function TriggerRegisterPlayerSelectionEventBJ takes trigger t, player p, boolean selected returns event
    local integer number = GetHandleId(EVENT_PLAYER_UNIT_DESELECTED)
    if selected then
        set number = number - 1
    endif
    return TriggerRegisterPlayerUnitEvent(t, p, ConvertPlayerUnitEvent(number), null)
endfunction

function TriggerRegisterPlayerKeyEventBJ takes trigger t, player p, integer released, integer arrow returns event
    return TriggerRegisterPlayerEvent(t, p, ConvertPlayerEvent(261 + 2 * arrow + released))
endfunction

function TriggerRegisterPlayerEventDefeat takes trigger t, player p returns event
    return TriggerRegisterPlayerEvent(t, p, EVENT_PLAYER_DEFEAT)
endfunction

function TriggerRegisterPlayerEventLeave takes trigger t, player p returns event
    return TriggerRegisterPlayerEvent(t, p, EVENT_PLAYER_LEAVE)
endfunction

function TriggerRegisterPlayerEventEndCinematic takes trigger t, player p returns event
    return TriggerRegisterPlayerEvent(t, p, EVENT_PLAYER_END_CINEMATIC)
endfunction

function TriggerRegisterGameStateEventTimeOfDay takes trigger t, limitop relation, real hour returns event
    return TriggerRegisterGameStateEvent(t, GAME_STATE_TIME_OF_DAY, relation, hour)
endfunction

function MusterRegion takes rect r returns region
    local region made = CreateRegion()
    call RegionAddRect(made, r)
    return made
endfunction

function TriggerRegisterEnterRectSimple takes trigger t, rect r returns event
    return TriggerRegisterEnterRegion(t, MusterRegion(r), null)
endfunction

function TriggerRegisterLeaveRectSimple takes trigger t, rect r returns event
    return TriggerRegisterLeaveRegion(t, MusterRegion(r), null)
endfunction

function TriggerRegisterUnitInRangeSimple takes trigger t, real reach, unit u returns event
    return TriggerRegisterUnitInRange(t, u, reach, null)
endfunction

function StartTimerBJ takes timer t, boolean repeats, real seconds returns timer
    call TimerStart(t, seconds, repeats, null)
    return t
endfunction

function PauseTimerBJ takes boolean paused, timer t returns nothing
    if paused then
        call PauseTimer(t)
        return
    endif
    call ResumeTimer(t)
endfunction

function MusterDistance takes real across, real along returns real
    return SquareRoot(across * across + along * along)
endfunction

function DistanceBetweenPoints takes location a, location b returns real
    return MusterDistance(GetLocationX(b) - GetLocationX(a), GetLocationY(b) - GetLocationY(a))
endfunction

function AngleBetweenPoints takes location a, location b returns real
    return Rad2Deg(Atan2(GetLocationY(b) - GetLocationY(a), GetLocationX(b) - GetLocationX(a)))
endfunction

function GetRectCenter takes rect r returns location
    return Location(GetRectCenterX(r), GetRectCenterY(r))
endfunction

function GetRandomLocInRect takes rect r returns location
    local real x = GetRandomReal(GetRectMinX(r), GetRectMaxX(r))
    return Location(x, GetRandomReal(GetRectMinY(r), GetRectMaxY(r)))
endfunction

function RectContainsUnit takes rect r, unit u returns boolean
    local boolean across = GetUnitX(u) >= GetRectMinX(r) and GetUnitX(u) <= GetRectMaxX(r)
    return across and GetUnitY(u) >= GetRectMinY(r) and GetUnitY(u) <= GetRectMaxY(r)
endfunction

function GetPlayableMapRect takes nothing returns rect
    return bj_mapInitialPlayableArea
endfunction

function GetCurrentCameraBoundsMapRectBJ takes nothing returns rect
    return Rect(GetCameraBoundMinX(), GetCameraBoundMinY(), GetCameraBoundMaxX(), GetCameraBoundMaxY())
endfunction

function InitMapRects takes nothing returns nothing
    local real across = GetCameraMargin(CAMERA_MARGIN_LEFT)
    local real along = GetCameraMargin(CAMERA_MARGIN_TOP)
    local location low = Location(GetCameraBoundMinX() - across, GetCameraBoundMinY() - along)
    set bj_mapInitialPlayableArea = RectFromLoc(low, Location(GetCameraBoundMaxX() + across, GetCameraBoundMaxY() + along))
endfunction

function SetTimeOfDay takes real hour returns nothing
    call SetFloatGameState(GAME_STATE_TIME_OF_DAY, hour)
endfunction

function UseTimeOfDayBJ takes boolean passes returns nothing
    call SuspendTimeOfDay(not passes)
endfunction

function SetTerrainTypeBJ takes location at, integer id, integer look, integer size, integer shape returns nothing
    call SetTerrainType(GetLocationX(at), GetLocationY(at), id, look, size, shape)
endfunction

function SetTerrainPathableBJ takes location at, pathingtype how, boolean open returns nothing
    call SetTerrainPathable(GetLocationX(at), GetLocationY(at), how, open)
endfunction

function FogEnableOn takes nothing returns nothing
    call FogEnable(true)
endfunction

function FogMaskEnableOn takes nothing returns nothing
    call FogMaskEnable(true)
endfunction

function MusterKeepModifier takes boolean started, fogmodifier made returns fogmodifier
    set bj_lastCreatedFogModifier = made
    if started then
        call FogModifierStart(made)
    endif
    return made
endfunction

function CreateFogModifierRectBJ takes boolean started, player p, fogstate state, rect r returns fogmodifier
    return MusterKeepModifier(started, CreateFogModifierRect(p, state, r, true, false))
endfunction

function CreateFogModifierRadiusLocBJ takes boolean started, player p, fogstate state, location at, real reach returns fogmodifier
    return MusterKeepModifier(started, CreateFogModifierRadiusLoc(p, state, at, reach, true, false))
endfunction

function CreateDestructableLoc takes integer id, location at, real facing, real scale, integer look returns destructable
    set bj_lastCreatedDestructable = CreateDestructable(id, GetLocationX(at), GetLocationY(at), facing, scale, look)
    return bj_lastCreatedDestructable
endfunction

function EnumDestructablesInRectAll takes rect r, code action returns nothing
    call EnumDestructablesInRect(r, null, action)
endfunction

function MusterIsInCircle takes nothing returns boolean
    local destructable d = GetFilterDestructable()
    return DistanceBetweenPoints(MusterCentre, Location(GetDestructableX(d), GetDestructableY(d))) <= bj_enumDestructableRadius
endfunction

function EnumDestructablesInCircleBJ takes real reach, location at, code action returns nothing
    local real x = GetLocationX(at)
    local real y = GetLocationY(at)
    set MusterCentre = at
    set bj_enumDestructableRadius = reach
    call EnumDestructablesInRect(Rect(x - reach, y - reach, x + reach, y + reach), Filter(function MusterIsInCircle), action)
endfunction

// Whether the one that is being looked at should replace the pick so far, for all to be as likely.
function MusterTakesThePick takes nothing returns boolean
    set MusterSeen = MusterSeen + 1
    return GetRandomInt(1, MusterSeen) == 1
endfunction

function MusterPickDestructable takes nothing returns nothing
    if MusterTakesThePick() then
        set MusterDestructable = GetEnumDestructable()
    endif
endfunction

function RandomDestructableInRectSimpleBJ takes rect r returns destructable
    set MusterSeen = 0
    set MusterDestructable = null
    call EnumDestructablesInRect(r, null, function MusterPickDestructable)
    return MusterDestructable
endfunction
